package workspace

import "testing"

func TestTextThatARewriteRemovedIsRecognised(t *testing.T) {
	old := checkoutOf(t, tree{
		"customers.csv": file("name,email\r\nAda Lovelace,ada@example.com\r\n"),
		"config.ini":    file("[database]\nhost = db1.example.com\npassword = hunter2hunter2\n"),
		"moved.txt":     file("This line is only moved.\n"),
		"vendor":        pointer("1"),
	})
	newer := checkoutOf(t, tree{
		"config.ini": file("[database]\nhost = db1.example.com\npassword = REMOVED\n"),
		"other.txt":  file("First.\nThis line is only moved.\n"),
	})
	for text, want := range map[string]bool{
		"Ada Lovelace,ada@example.com\n":   true,
		`send(to="ada@example.com")`:       true,
		"The password was hunter2hunter2.": true,
		"host = db1.example.com\n":         false,
		"This line is only moved.":         false,
		"name,email\n":                     false,
		"Lovelace forgot the password":     false,
	} {
		got, err := old.RepeatsRemoved(newer, [][]byte{nil, []byte(text)})
		if check(t, err); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}
