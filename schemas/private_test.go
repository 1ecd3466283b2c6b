package schemas_test

import "testing"

func TestPrivateSourcesAgreeWithTheParser(t *testing.T) {
	const entry = "registries: {private: [{token_file: /run/token, "
	for valid, rules := range map[bool][]string{
		true: {
			entry + "url: 'https://a.example.com/@octo-org/', npm_scopes: '@octo-org', go_modules: [example.com/octo-org]}]}",
			entry + "url: 'http://localhost:4873', auth: basic, username: robot}]}",
			"registries: {private: []}", "submodules: [octo-org/lib, 'octo-org/*']", "submodules: []",
		},
		false: {
			entry + "}]}", entry + "url: 'http://a.example.com'}]}", entry + "url: 'https://user:word@a.example.com'}]}",
			entry + "url: 'https://*.example.com'}]}", entry + "url: 'https://a.example.com', auth: digest}]}",
			entry + "url: 'https://a.example.com', token: word}]}", entry + "url: 'https://a.example.com', npm_scopes: octo-org}]}",
			"registries: {private: {url: 'https://a.example.com', token_file: word}}", "submodules: lib", "submodules: 'git@github.com:a/b'",
		},
	} {
		for _, rule := range rules {
			operators.agree(t, valid, "defaults: {"+rule+"}", "repositories: {a/b: {"+rule+"}}")
		}
	}
	repository.agree(t, true, "lfs: [testdata/**]")
	repository.agree(t, false, "lfs: ../a", "submodules: [a/b]")
}
