package policy

import (
	"reflect"
	"strings"
	"testing"
)

func TestServicesGetTheirDefaults(t *testing.T) {
	repo, err := ParseRepo("file.yml", []byte("services: [PostgreSQL, redis, {name: postgres, port: 5433, user: app, database: app}, {run: bin/fake --quiet, port: 8080}]"))
	want := []Service{
		{Name: Postgres, Port: 5432, User: "postgres", Databases: []string{"test"}},
		{Name: Redis, Port: 6379},
		{Name: Postgres, Port: 5433, User: "app", Databases: []string{"app"}},
		{Name: "fake", Port: 8080, Run: []string{"bin/fake", "--quiet"}},
	}
	if err != nil || !reflect.DeepEqual(repo.Services, want) {
		t.Errorf("got %+v, %v", repo.Services, err)
	}
}

func TestMistakesInServices(t *testing.T) {
	for source, want := range map[string]string{
		"[postgres:16]":                         "with no version",
		"{postgres: {image: postgres}}":         "a preset goes under name",
		"[redis, redis]":                        "two services have port 6379",
		"[[memcached, -v]]":                     "needs a port",
		"[{run: memcached}]":                    "has no port",
		"[{name: redis, port: '6379:6379'}]":    "one number from 1024",
		"[{name: redis, database: a}]":          "for the preset postgres",
		`[{name: postgres, database: 'a";b'}]`:  "cannot be a name here",
		"[" + strings.Repeat("redis,", 9) + "]": "keep it to 8",
	} {
		if _, err := ParseRepo("file.yml", []byte("services: "+source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}
