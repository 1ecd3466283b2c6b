//go:build linux

package runner

import (
	"bytes"
	"encoding/pem"
	"fmt"
	"os"
)

// certificatesPath is where a sandbox with egress finds the authorities to trust.
const certificatesPath = "/etc/ca-bundle.pem"

var certificateVariables = []string{
	"SSL_CERT_FILE", "CURL_CA_BUNDLE", "GIT_SSL_CAINFO", "REQUESTS_CA_BUNDLE", "PIP_CERT",
	"NODE_EXTRA_CA_CERTS", "npm_config_cafile", "CARGO_HTTP_CAINFO",
}

// trustedCertificates returns the roots that the service itself trusts, plus those in caFile.
func trustedCertificates(caFile string) ([]byte, error) {
	var bundle []byte
	for _, path := range []string{
		os.Getenv("SSL_CERT_FILE"), "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem",
	} {
		if content, err := os.ReadFile(path); err == nil {
			bundle = certificatesIn(content)
			break
		}
	}
	if caFile == "" {
		return bundle, nil
	}
	content, err := os.ReadFile(caFile)
	if err != nil {
		return nil, fmt.Errorf("read the CA file: %w", err)
	}
	added := certificatesIn(content)
	if len(added) == 0 {
		return nil, fmt.Errorf("the CA file %s holds no PEM certificate: convert a binary one with `openssl x509 -inform der`", caFile)
	}
	return append(bundle, added...), nil
}

// certificatesIn leaves out all else, such as a private key saved in the same file.
func certificatesIn(content []byte) (certificates []byte) {
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
	for block, rest := pem.Decode(content); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			certificates = append(certificates, pem.EncodeToMemory(block)...)
		}
	}
	return certificates
}
