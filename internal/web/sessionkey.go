package web

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
)

// sessionKey is the session cookie's value. Only the browser keeps it.
type sessionKey string

func (k sessionKey) mac(key string) []byte {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(k))
	return mac.Sum(nil)
}

// id names the session in the database.
func (k sessionKey) id() []byte { return k.mac("id") }

func (k sessionKey) cipher() cipher.AEAD {
	block, _ := aes.NewCipher(k.mac("encryption")) // fails only for a key of another size
	aead, _ := cipher.NewGCMWithRandomNonce(block) // fails only for another cipher
	return aead
}

func (k sessionKey) seal(token, login string) []byte {
	return k.cipher().Seal(nil, nil, []byte(token), []byte(login))
}

func (k sessionKey) open(sealed []byte, login string) (token string, ok bool) {
	plain, err := k.cipher().Open(nil, nil, sealed, []byte(login))
	return string(plain), err == nil
}
