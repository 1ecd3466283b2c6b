package toolchain

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// versioned is a language's toolchain, as far as its version can be chosen.
type versioned struct {
	name string
	// programs are its commands. The first is its Install.Program.
	programs []string
	// wrappers are other commands that need it.
	wrappers []string
	// tools are its names in .tool-versions.
	tools []string
	pin   func(Project) (pin, bool)
	// use makes the project's settings follow an install other than the machine's default. Optional.
	use func(*Project, Install)
}

// pin is the version that a file of the base commit asks for.
type pin struct {
	file, version string
	// meets is nil for what cannot be read as a version.
	meets func(Install) bool
	// near accepts an install that may stand in when the version cannot be had.
	near func(Install) bool
	// download is nil if there is no means to fetch the version.
	download *Download
}

// Need is a pinned version that the machine lacks.
type Need struct {
	// Name is the toolchain's, such as Node.
	Name, Version, File string
	// Installed are the versions that the machine has.
	Installed []string
	// Download is nil if there is no means to fetch it.
	Download *Download

	kit     *versioned
	standIn *Install
	// optional marks a toolchain that the project's commands are not known to use.
	optional bool
}

// WithPins picks, for each pin of the base commit, an installed toolchain that meets it, and lists the rest in Needs.
// Call it once the project's commands are final.
func (p Project) WithPins() Project {
	harness, _ := p.recognise()
	// A command such as `make test` may run anything.
	opaque := harness == nil && p.Test != nil
	var known []string
	for _, l := range languages {
		kit := l.versioned
		known = append(known, kit.tools...)
		pin, pinned := kit.pin(p)
		if !pinned || pin.version == "system" {
			continue
		}
		installs := p.Machine.all(kit.programs[0])
		required := l == p.language || p.names(slices.Concat(kit.programs, kit.wrappers))
		if pin.meets == nil {
			if required {
				p.OtherVersions = append(p.OtherVersions, fmt.Sprintf("%s %.40s, as %s asks, since that is no version that Draftproof knows", kit.name, pin.version, pin.file))
			}
			continue
		}
		if at := slices.IndexFunc(installs, pin.meets); at >= 0 {
			p = p.using(kit, installs[at])
		} else if required || opaque {
			need := Need{Name: kit.name, Version: pin.version, File: pin.file, Download: pin.download, kit: kit, optional: !required}
			for _, install := range installs {
				need.Installed = append(need.Installed, install.number())
			}
			if at := slices.IndexFunc(installs, pin.near); at >= 0 {
				need.standIn = &installs[at]
			}
			p.Needs = append(p.Needs, need)
		}
	}
	if opaque {
		p.noteOtherTools(known)
	}
	return p
}

// noteOtherTools names what .tool-versions pins besides the toolchains that can be chosen.
func (p *Project) noteOtherTools(known []string) {
	var others []string
	found, _ := p.nearestPin([]string{toolVersions}, func(_, text string) (pin, bool) {
		for _, words := range pinLines(text) {
			if len(words) > 1 && !slices.Contains(known, words[0]) {
				others = append(others, words[0]+" "+words[1])
			}
		}
		return pin{}, true
	})
	if others != nil {
		p.OtherVersions = append(p.OtherVersions, fmt.Sprintf("a check that the machine has %.200s, as %s asks", strings.Join(others, ", "), found.file))
	}
}

// names reports whether one of the project's commands mentions one of the programs.
func (p Project) names(programs []string) bool {
	commands := slices.Concat(p.Setup, [][]string{p.Test}, p.Checks, p.Format)
	for _, generator := range p.Generate {
		commands = append(commands, generator.Run)
	}
	words := strings.Fields(strings.Join(slices.Concat(commands...), " "))
	return slices.ContainsFunc(programs, func(program string) bool { return slices.Contains(words, program) })
}

// WithFetched uses what need.Download left in a host folder. release is the name that its link `current` holds.
func (p Project) WithFetched(need Need, host, release string) Project {
	install := Install{Program: need.kit.programs[0], Dir: path.Join(need.Download.Dir, "current"), Version: release, Fetched: host, spare: true}
	for _, folder := range need.Download.sources {
		install.Sources = append(install.Sources, path.Join(install.Dir, folder))
	}
	return p.using(need.kit, install)
}

// WithStandIn goes on without the pinned version, and says so in OtherVersions. It reports false if nothing installed will do.
func (p Project) WithStandIn(need Need) (Project, bool) {
	note := fmt.Sprintf("%s %s, which %s pins and which could not be fetched", need.Name, need.Version, need.File)
	switch {
	case need.standIn != nil:
		p, note = p.using(need.kit, *need.standIn), fmt.Sprintf("%s (%s ran in its place)", note, need.standIn.number())
		if need.standIn.Program == "go" {
			// Go would try the download again by itself.
			p.Env = append(slices.Clip(p.Env), "GOTOOLCHAIN=local")
		}
	case !need.optional:
		return p, false
	case need.Installed != nil:
		note = fmt.Sprintf("%s (the tests had %s)", note, need.Installed[0])
	}
	p.OtherVersions = append(slices.Clip(p.OtherVersions), note)
	return p, true
}

// using puts an install in the place of its program's default, and first on PATH.
func (p Project) using(kit *versioned, install Install) Project {
	if !install.spare {
		return p
	}
	install.spare = false
	for _, l := range languages {
		if l.versioned == kit {
			install.language = l.name
		}
	}
	others := slices.DeleteFunc(slices.Clone(p.Machine.Installs), func(i Install) bool { return i.Program == install.Program })
	p.Machine.Installs = append([]Install{install}, others...)
	p.Files, p.Env = maps.Clone(p.Files), slices.Clip(p.Env)
	if install.Dir == "" {
		// The system's folders come last on PATH, behind the operator's.
		for _, program := range kit.programs {
			p.Files["pinned/"+program] = "#!/bin/sh\nexec \"$(PATH=/usr/local/bin:/usr/bin:/bin && command -v " + program + ")\" \"$@\"\n"
		}
		p.Path = append(slices.Clip(p.Path), Tools+"/pinned")
	}
	if kit.use != nil {
		kit.use(&p, install)
	}
	return p
}

var (
	versionNumber = regexp.MustCompile(`\d+(\.\d+)*((rc|beta|a|b)\d+|-nightly|-beta)?`)
	plainVersion  = regexp.MustCompile(`^\d{1,4}(\.\d{1,4}){0,2}$`)
)

// number is the install's version without the words around it.
func (i Install) number() string { return versionNumber.FindString(i.Version) }

// within reports whether version is series, or one of its releases.
func within(version, series string) bool { return strings.HasPrefix(version+".", series+".") }

// firstNumbers keeps the first count numbers of a version.
func firstNumbers(version string, count int) string {
	numbers := strings.Split(version, ".")
	return strings.Join(numbers[:min(count, len(numbers))], ".")
}

// numberedPin is met by the releases that start with its numbers. Another patch release is near.
func numberedPin(version string) pin {
	found := pin{version: strings.TrimPrefix(version, "v")}
	for range 2 {
		found.version = strings.TrimSuffix(strings.TrimSuffix(found.version, ".x"), ".*")
	}
	if !plainVersion.MatchString(found.version) {
		return pin{version: version}
	}
	found.meets = func(i Install) bool { return within(i.number(), found.version) }
	found.near = func(i Install) bool { return within(i.number(), firstNumbers(found.version, 2)) }
	return found
}
