package app

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// signOff is the trailer of the App's own bot, with the address under which GitHub makes its commits.
func (r *Repo) signOff(ctx context.Context) (trailer string, err error) {
	web, err := url.Parse(r.app.addresses.web)
	if err != nil {
		return "", err
	}
	err = r.reader.do(ctx, func(s session) error {
		me, err := r.app.whoAmI(ctx)
		if err != nil {
			return err
		}
		// The bot's id is not the App's.
		bot, _, err := s.Users.Get(ctx, url.PathEscape(me.BotLogin))
		if err == nil && bot.GetID() == 0 {
			return errors.New("GitHub's reply names no id for the App's bot")
		}
		trailer = fmt.Sprintf("Signed-off-by: %[1]s <%[2]d+%[1]s@users.noreply.%[3]s>", me.BotLogin, bot.GetID(), web.Hostname())
		return err
	})
	return trailer, err
}

func withTrailer(message, trailer string) string {
	if trailer == "" {
		return message
	}
	return strings.TrimRight(message, "\n") + "\n\n" + trailer + "\n"
}
