package redact

import (
	"bytes"
	"encoding/json"
)

// JSON encodes value with each of its strings cleaned, keys included. Redacting the encoded text
// would miss a secret that is escaped twice, and could cut through a number or an escape.
func JSON(value any, clean func(string) string) ([]byte, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	var plain any
	if err := decoder.Decode(&plain); err != nil {
		return nil, err
	}
	return json.Marshal(cleaned(plain, clean))
}

func cleaned(value any, clean func(string) string) any {
	switch value := value.(type) {
	case string:
		return clean(value)
	case []any:
		for i, item := range value {
			value[i] = cleaned(item, clean)
		}
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, item := range value {
			fields[clean(key)] = cleaned(item, clean)
		}
		return fields
	}
	return value
}
