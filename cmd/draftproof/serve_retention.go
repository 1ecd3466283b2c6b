package main

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/draftproof/draftproof/internal/erase"
)

type retentionFlags struct {
	Retention         string `env:"DRAFTPROOF_RETENTION" placeholder:"AGE" help:"How long content is kept, such as 90d; forever by default."`
	DeliveryRetention string `env:"DRAFTPROOF_DELIVERY_RETENTION" placeholder:"AGE" help:"How long raw deliveries are kept; 30d by default."`
}

func (f retentionFlags) resolve() (erase.Retention, error) {
	content, contentErr := ageSetting("DRAFTPROOF_RETENTION", cmp.Or(f.Retention, "forever"))
	deliveries, deliveriesErr := ageSetting("DRAFTPROOF_DELIVERY_RETENTION", cmp.Or(f.DeliveryRetention, "30d"))
	return erase.Retention{Content: content, Deliveries: deliveries}, errors.Join(contentErr, deliveriesErr)
}

func ageSetting(name, value string) (time.Duration, error) {
	age, err := erase.ParseAge(value)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return age, nil
}
