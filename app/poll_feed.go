package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v66/github"
)

const (
	// maxFeedPages is far above maxPages: a list that cannot be read to its end would hold up all that comes after it.
	maxFeedPages = 1000
	// maxRemembered bounds the replies that one repository keeps in memory while it catches up.
	maxRemembered = 200
)

// Usage is what polling has asked of one installation, and what GitHub last said of its hourly limit.
type Usage struct {
	// Paid leaves out the requests that found nothing changed, which are free.
	Requests, Paid int
	// Limit is zero where GitHub sets none.
	Limit, Remaining int
	Reset            time.Time
}

// Feed reads the same addresses again and again, and pays only for those that have changed.
// It is not safe for concurrent use.
type Feed struct {
	access *access
	usage  *Usage
	// An address that was not asked for in this round or the last is forgotten.
	thisRound, lastRound map[string]remembered
}

type remembered struct {
	etag, after string
	value       any
}

func newFeed(access *access, usage *Usage) *Feed {
	return &Feed{access: access, usage: usage, thisRound: map[string]remembered{}}
}

func (f *Feed) nextRound() { f.thisRound, f.lastRound = map[string]remembered{}, f.thisRound }

// fetch reads an address below the repository's or, with a leading slash, below the API's. The caller must not
// change the value. After is the cursor of the next page, if the list has those. What is gone is [ErrNotFound].
func fetch[T any](ctx context.Context, f *Feed, address string) (value T, after string, err error) {
	known, ok := f.thisRound[address]
	if !ok {
		known = f.lastRound[address]
	}
	err = f.access.do(ctx, func(s session) error {
		path, rooted := strings.CutPrefix(address, "/")
		if !rooted {
			path = fmt.Sprintf("repos/%s/%s/%s", s.owner, s.name, address)
		}
		var fresh T
		reply, err := get(ctx, s.Client, path, known.etag, &fresh)
		f.usage.count(reply)
		_, movedOut := errors.AsType[*redirect](err)
		switch {
		case err == nil:
			known = remembered{reply.Header.Get("ETag"), reply.After, fresh}
		case hasStatus(err, http.StatusNotModified) && known.etag != "":
			return nil
		case movedOut, hasStatus(err, http.StatusNotFound, http.StatusGone):
			return goneError{deleted: hasStatus(err, http.StatusGone)}
		}
		return err
	})
	if err != nil {
		return value, "", err
	}
	if len(f.thisRound) < maxRemembered {
		f.thisRound[address] = known
	}
	return known.value.(T), known.after, nil
}

// goneError is an [ErrNotFound] that knows whether GitHub said "deleted".
type goneError struct{ deleted bool }

func (goneError) Error() string { return ErrNotFound.Error() }
func (goneError) Unwrap() error { return ErrNotFound }

// everyPage goes on after any full page, because one that is unchanged may have gained a successor.
func everyPage[P, T any](ctx context.Context, f *Feed, path string, query url.Values, itemsOf func(P) []T) (all []T, err error) {
	for number := 1; number <= maxFeedPages; number++ {
		page, _, err := fetch[P](ctx, f, pageAddress(path, query, number))
		if err != nil {
			return nil, err
		}
		items := itemsOf(page)
		if all = append(all, items...); len(items) < pageSize {
			return all, nil
		}
	}
	return nil, fmt.Errorf("GitHub's list %s has more than %d entries", path, maxFeedPages*pageSize)
}

func pageAddress(path string, query url.Values, page int) string {
	query.Set("per_page", strconv.Itoa(pageSize))
	if page > 1 {
		query.Set("page", strconv.Itoa(page))
	}
	return path + "?" + query.Encode()
}

func get(ctx context.Context, client *github.Client, path, etag string, into any) (*github.Response, error) {
	request, err := client.NewRequest(http.MethodGet, path, nil)
	if err != nil {
		return nil, err
	}
	if etag != "" {
		request.Header.Set("If-None-Match", etag)
	}
	return client.Do(ctx, request, into)
}

func (u *Usage) count(reply *github.Response) {
	if u.Requests++; reply == nil {
		return
	}
	if reply.StatusCode != http.StatusNotModified {
		u.Paid++
	}
	if reply.Rate.Limit > 0 {
		u.Limit, u.Remaining, u.Reset = reply.Rate.Limit, reply.Rate.Remaining, reply.Rate.Reset.Time
	}
}
