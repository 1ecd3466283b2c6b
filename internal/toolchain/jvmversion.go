package toolchain

import (
	"regexp"
	"strings"
)

var jvmVersioned = &versioned{
	name: "Java", programs: []string{"java", "javac"}, wrappers: []string{"mvn", "./mvnw", "gradle", "./gradlew"}, tools: []string{"java"}, pin: jvmPin,
}

// jvmRelease finds 17.0.9 in temurin-17.0.9+9, and 8 in 1.8.
var jvmRelease = regexp.MustCompile(`(?:^|-)(?:1\.)?(\d+(\.\d+){0,2})`)

// jvmPin chooses among the installed JDKs, whoever made them. Java has no means of its own to fetch one.
func jvmPin(p Project) (pin, bool) {
	return p.listedPin([]string{".java-version"}, []string{"java"}, func(version string) pin {
		match := jvmRelease.FindStringSubmatch(version)
		if match == nil {
			return pin{version: version}
		}
		among := func(series string) func(Install) bool {
			return func(i Install) bool { return within(strings.TrimPrefix(i.number(), "1."), series) }
		}
		return pin{version: match[1], meets: among(match[1]), near: among(firstNumbers(match[1], 1))}
	})
}
