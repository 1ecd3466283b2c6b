package policy

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Money is millionths of a US dollar.
type Money int64

// The usual units of Money.
const (
	Cent   Money = 10_000
	Dollar Money = 100 * Cent
)

// String rounds to the nearest cent, but never shows a cost as none.
func (m Money) String() string {
	if 0 < m && m < Cent {
		return "<$0.01"
	}
	cents := m/Cent + m%Cent/(Cent/2)
	return fmt.Sprintf("$%.2f", float64(cents)/100)
}

// A comma stands only between thousands, since 0,50 and 0,500 are half a dollar to many people.
var moneyForm = regexp.MustCompile(`^(?:\$ ?)?(\d{0,9}|[1-9]\d{0,2}(?:[,_]\d{3}){1,2})(?:\.(\d{1,6}))?(?i: ?USD)?$`)

func parseMoney(s string) (Money, error) {
	m := moneyForm.FindStringSubmatch(s)
	if m == nil || m[1]+m[2] == "" {
		return 0, fmt.Errorf("%.60q is not an amount of US dollars below a billion; write one such as 5, 0.50 or $1,000", s)
	}
	millionths, err := strconv.ParseInt(withoutGrouping(m[1])+m[2]+strings.Repeat("0", 6-len(m[2])), 10, 64)
	return Money(millionths), err
}

// parseCap refuses zero, which could mean either no spending or no cap.
func parseCap(s string) (Money, error) {
	amount, err := parseMoney(s)
	if err == nil && amount < Cent {
		return 0, fmt.Errorf("%.60q is not a cap of a cent or more; write one such as 5, 0.50 or $1,000", s)
	}
	return amount, err
}
