package llm

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
)

// UsualImageTokens is more than the providers bill for an image of 1568 pixels a side.
const UsualImageTokens = 5000

// Image is a picture in a user message. It is sent before the message's text.
type Image struct {
	// Address is where people see it. No provider is asked to fetch it.
	Address   string `json:"address"`
	MediaType string `json:"media_type"`
	Data      []byte `json:"data"`
}

// Unread is an image that the model did not get, and why not.
type Unread struct {
	Address string `json:"address"`
	Why     string `json:"why"`
}

// Base64 is the image's bytes as text.
func (i Image) Base64() string { return base64.StdEncoding.EncodeToString(i.Data) }

// DataURL is the image itself, in the form of an address.
func (i Image) DataURL() string { return "data:" + i.MediaType + ";base64," + i.Base64() }

// SHA256 stands for the image on the record.
func (i Image) SHA256() string { return fmt.Sprintf("%x", sha256.Sum256(i.Data)) }

// Images lists those of all the messages.
func Images(messages []Message) (images []Image) {
	for _, message := range messages {
		images = append(images, message.Images...)
	}
	return images
}

func (m *model) ImageTokens() int64 {
	var known int64
	if m.protocol.ImageTokens != nil {
		known = m.protocol.ImageTokens(m.endpoint.Model)
	}
	switch sees := m.endpoint.Sees; {
	case sees == nil:
		return known
	case *sees:
		return max(known, UsualImageTokens)
	}
	return 0
}

// asText is a request's size with each image counted as text of the same cost, which is far less than its bytes.
func (m *model) asText(request Request, sentBytes int64) int64 {
	for _, image := range Images(request.Messages) {
		sentBytes += m.ImageTokens()*bytesPerToken - int64(base64.StdEncoding.EncodedLen(len(image.Data)))
	}
	return sentBytes
}
