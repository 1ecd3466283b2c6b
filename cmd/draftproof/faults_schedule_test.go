package main

import (
	"math/rand/v2"
	"slices"
	"syscall"
	"time"
)

// longFreeze outlasts a run's lease.
const longFreeze = 20 * time.Second

// blow is a fault of a process, of Postgres or of all tokens. It reports whether it could strike.
type blow struct {
	name   string
	strike func() bool
}

// schedule deals blows one after another, and undoes each in time, as a supervisor would.
type schedule struct {
	*campaign
	random       *rand.Rand
	deck         *deck[blow]
	gap          time.Duration
	next         time.Time
	pending      blow
	postgresDown bool
	// struck holds the members that are frozen or were told to end.
	struck map[*member]bool
	// served holds those whose present process has listened.
	served  map[*member]bool
	repairs []repair
}

type repair struct {
	at time.Time
	// do reports whether it is done.
	do func() bool
}

func newSchedule(c *campaign, gap time.Duration) *schedule {
	s := &schedule{campaign: c, random: c.random(), gap: gap, next: time.Now().Add(gap), struck: map[*member]bool{}, served: map[*member]bool{}}
	blows := []blow{
		{"Postgres fast restart", func() bool { return s.stopPostgres(c.postgres.Stop) }},
		{"Postgres immediate restart", func() bool { return s.stopPostgres(c.postgres.Crash) }},
		{"all tokens expired", func() bool { c.hub.ExpireTokens(); return true }},
		{"worker SIGKILL", func() bool { return s.end(c.workers, syscall.SIGKILL) }},
	}
	for _, group := range [][]*member{c.workers, c.webs} {
		role := group[0].role
		blows = append(blows,
			blow{role + " SIGKILL", func() bool { return s.end(group, syscall.SIGKILL) }},
			blow{role + " SIGTERM", func() bool { return s.end(group, syscall.SIGTERM) }},
			blow{role + " frozen briefly", func() bool { return s.freeze(group, s.upTo(5*time.Second)) }},
			blow{role + " frozen past the lease", func() bool { return s.freeze(group, longFreeze) }},
		)
	}
	s.deck = newDeck(c.random(), blows)
	return s
}

func (s *schedule) kinds() (names []string) {
	for _, blow := range s.deck.cards {
		names = append(names, blow.name)
	}
	return names
}

func (s *schedule) upTo(most time.Duration) time.Duration {
	return time.Duration(s.random.Int64N(int64(most)))
}

// strike deals the next blow if it is due. One that cannot strike yet is kept.
func (s *schedule) strike() {
	if time.Now().Before(s.next) {
		return
	}
	if s.pending.strike == nil {
		s.pending = s.deck.draw()
	}
	if s.pending.strike() {
		s.wire.injected.add(s.pending.name)
		s.pending, s.next = blow{}, time.Now().Add(s.upTo(2*s.gap))
	}
}

// victim is nil if no worker would be left to take runs over. All web processes may be out at once.
func (s *schedule) victim(group []*member) *member {
	well := slices.DeleteFunc(slices.Clone(group), func(m *member) bool { return s.struck[m] || m.address() == "" })
	if len(well) == 0 || len(well) == 1 && well[0].role == "worker" {
		return nil
	}
	m := well[s.random.IntN(len(well))]
	s.struck[m] = true
	return m
}

func (s *schedule) after(wait time.Duration, do func() bool) {
	s.repairs = append(s.repairs, repair{time.Now().Add(wait), do})
}

func (s *schedule) end(group []*member, signal syscall.Signal) bool {
	m := s.victim(group)
	if m == nil {
		return false
	}
	m.signal(signal)
	s.after(s.upTo(2*time.Second), func() bool {
		if m.pid() != 0 {
			return false
		}
		s.struck[m], s.served[m] = false, false
		return true
	})
	return true
}

func (s *schedule) freeze(group []*member, length time.Duration) bool {
	m := s.victim(group)
	if m == nil {
		return false
	}
	m.signal(syscall.SIGSTOP)
	s.after(length, func() bool {
		s.wakes, s.struck[m] = append(s.wakes, time.Now()), false
		m.signal(syscall.SIGCONT)
		return true
	})
	return true
}

func (s *schedule) stopPostgres(stop func()) bool {
	if s.postgresDown {
		return false
	}
	stop()
	s.postgresDown = true
	s.after(s.upTo(3*time.Second), func() bool {
		s.postgres.Start()
		s.db.Reset()
		s.postgresDown = false
		return true
	})
	return true
}

// mend does the repairs that are due, starts the processes that are missing, and reports whether all is well.
func (s *schedule) mend() bool {
	s.repairs = slices.DeleteFunc(s.repairs, func(r repair) bool { return time.Now().After(r.at) && r.do() })
	well := len(s.repairs) == 0
	for _, m := range s.members() {
		switch {
		case s.struck[m]:
		case m.address() != "":
			s.served[m] = true
			continue
		case m.pid() == 0 && !s.postgresDown:
			// A start may fail for want of Postgres, but a process that is at work must outlast it.
			if s.served[m] {
				s.t.Errorf("%s ended by itself: %s", m.name, m.lastWords(2000))
			}
			s.served[m] = false
			m.launch()
		}
		well = false
	}
	return well
}
