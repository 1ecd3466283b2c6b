package web

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
)

const (
	sessionCookie = "draftproof_session"
	// sessionLifetime is that of a person's token on GitHub.
	sessionLifetime = 8 * time.Hour
	// recheckInterval is how long GitHub's word on a person's write access is believed.
	recheckInterval = 3 * time.Minute
)

type session struct {
	query.Viewer
	// token is the person's, for GitHub. An operator has none.
	token string
}

func (s *server) startSession(ctx context.Context, who session, method string) (sessionKey, error) {
	key := sessionKey(rand.Text() + rand.Text())
	credential := key.mac(s.operatorKey)
	if !who.Operator {
		credential = key.seal(who.token, who.Login)
	}
	return key, pgx.BeginFunc(ctx, s.DB, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `
			WITH swept AS (DELETE FROM sessions WHERE expires_at < now())
			INSERT INTO sessions (id, login, operator, credential, repositories, expires_at)
			VALUES ($1, $2, $3, $4, coalesce($5::bigint[], '{}'), now() + $6::interval)`,
			key.id(), who.Login, who.Operator, credential, who.Repositories, sessionLifetime)
		if err != nil {
			return err
		}
		return s.Audit.Append(ctx, tx, audit.Scope{Actor: who.Login},
			record.Action{Name: record.SessionStart, Outcome: record.Done, Detail: map[string]any{"method": method}})
	})
}

// endSession ends the request's session, if it has one. It only takes access away, so it does not depend on the record.
func (s *server) endSession(r *http.Request) error {
	key := sessionKey(s.cookie(r, sessionCookie))
	if key == "" {
		return nil
	}
	var login string
	err := s.DB.QueryRow(r.Context(), `DELETE FROM sessions WHERE id = $1 RETURNING login`, key.id()).Scan(&login)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	return s.Audit.Append(r.Context(), s.DB, audit.Scope{Actor: login}, record.Action{Name: record.SessionEnd, Outcome: record.Done})
}

func (s *server) sessionViewer(r *http.Request) (query.Viewer, error) {
	key := sessionKey(s.cookie(r, sessionCookie))
	if key == "" {
		return query.Viewer{}, errNobody
	}
	var viewer query.Viewer
	var credential []byte
	var stale bool
	err := s.DB.QueryRow(r.Context(), `
		SELECT login, operator, repositories, credential, checked_at < now() - $2::interval
		FROM sessions WHERE id = $1 AND expires_at > now()`, key.id(), recheckInterval).
		Scan(&viewer.Login, &viewer.Operator, &viewer.Repositories, &credential, &stale)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return query.Viewer{}, errNobody
	case err != nil:
		return query.Viewer{}, err
	case viewer.Operator && hmac.Equal(credential, key.mac(s.operatorKey)):
		return viewer, nil
	}
	token, opened := key.open(credential, viewer.Login)
	if viewer.Operator || !opened || s.github == nil {
		return query.Viewer{}, errNobody
	}
	if stale {
		if viewer.Repositories, err = s.recheck(r, key, token); err != nil {
			return query.Viewer{}, err
		}
	}
	return viewer, nil
}

// recheck asks GitHub once for all of a session's requests in flight. Without an answer, nothing is shown.
func (s *server) recheck(r *http.Request, key sessionKey, token string) ([]int64, error) {
	answer, err, _ := s.rechecks.Do(string(key), func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), githubTimeout)
		defer cancel()
		ids, err := s.github.Writable(ctx, token)
		if errors.Is(err, app.ErrSignedOut) {
			return nil, errors.Join(s.endSession(r.WithContext(ctx)), errNobody)
		} else if err != nil {
			s.logFailure(r, err)
			return nil, &problem{http.StatusServiceUnavailable, "GitHub did not confirm your access, so nothing is shown. Try again in a moment."}
		}
		_, err = s.DB.Exec(ctx, `UPDATE sessions SET repositories = $2, checked_at = now() WHERE id = $1`, key.id(), ids)
		return ids, err
	})
	ids, _ := answer.([]int64)
	return ids, err
}
