package webhooks

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

// maxDelivery is the most that GitHub sends.
const maxDelivery = 25 << 20

const copyBytes = 32 << 10

var copyBuffers = sync.Pool{New: func() any { return new([copyBytes]byte) }}

// signedBody checks the signature on the raw bytes. Unless keep is set, they only stream through the hash.
func (h handler) signedBody(r *http.Request, keep bool) ([]byte, error) {
	signature, prefixed := strings.CutPrefix(r.Header.Get("X-Hub-Signature-256"), "sha256=")
	claimed, err := hex.DecodeString(signature)
	if !prefixed || err != nil {
		return nil, &rejection{http.StatusUnauthorized, "the delivery is not signed: give the App's webhook a secret"}
	}

	body := &heldBody{spool: h.spool}
	defer body.release()
	mac := hmac.New(sha256.New, []byte(h.Secret))
	sink := io.Writer(mac)
	if keep {
		sink = io.MultiWriter(mac, body)
		body.head.Grow(int(min(max(r.ContentLength, 0), maxInMemory)))
	}
	size := r.ContentLength
	if size <= maxDelivery {
		buffer := copyBuffers.Get().(*[copyBytes]byte)
		defer copyBuffers.Put(buffer)
		if size, err = io.CopyBuffer(sink, io.LimitReader(r.Body, maxDelivery+1), buffer[:]); err != nil {
			return nil, &rejection{http.StatusBadRequest, "the body was cut short"}
		}
	}
	if size > maxDelivery {
		return nil, &rejection{http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is larger than %d MiB, which GitHub never sends", maxDelivery>>20)}
	}
	if !hmac.Equal(mac.Sum(nil), claimed) {
		return nil, &rejection{http.StatusUnauthorized, "the signature is wrong: DRAFTPROOF_WEBHOOK_SECRET must equal the App's webhook secret"}
	}
	return body.all(size)
}
