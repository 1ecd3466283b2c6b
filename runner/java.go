//go:build linux

package runner

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"strconv"

	"software.sslmate.com/src/go-pkcs12"
)

// Java reads neither the proxy variables nor a PEM bundle, only options of its own.
const (
	javaVariable       = "JAVA_TOOL_OPTIONS"
	javaTrustStorePath = "/etc/ca-bundle.p12"
)

func javaOptions(proxyAddress string) string {
	host, port, _ := net.SplitHostPort(proxyAddress)
	return fmt.Sprintf("-Dhttp.proxyHost=%[1]s -Dhttp.proxyPort=%[2]s -Dhttps.proxyHost=%[1]s -Dhttps.proxyPort=%[2]s -Djavax.net.ssl.trustStore=%[3]s",
		host, port, javaTrustStorePath)
}

func javaTrustStore(bundle []byte) ([]byte, error) {
	var entries []pkcs12.TrustStoreEntry
	for block, rest := pem.Decode(bundle); block != nil; block, rest = pem.Decode(rest) {
		// Left unparsed, as Go refuses some old roots that Java accepts.
		entries = append(entries, pkcs12.TrustStoreEntry{Cert: &x509.Certificate{Raw: block.Bytes}, FriendlyName: strconv.Itoa(len(entries))})
	}
	return pkcs12.Passwordless.EncodeTrustStoreEntries(entries, "")
}
