package toolchain

import (
	"path"
	"strings"
)

var pythonVersioned = &versioned{
	name: "Python", programs: []string{"python3"}, wrappers: []string{"python", "pip", "pip3", "pytest", "uv", "poetry", "tox"},
	tools: []string{"python"}, pin: pythonVersionPin, use: usePython,
}

func pythonVersionPin(p Project) (pin, bool) {
	return p.listedPin([]string{".python-version"}, []string{"python"}, func(version string) pin {
		for _, prefix := range []string{"cpython", "python", "@", "-"} {
			version = strings.TrimPrefix(version, prefix)
		}
		found := numberedPin(version)
		d := newDownload("python", "python", found.version)
		d.Env = []string{"PIP_INDEX_URL=" + d.from(p.Machine.Mirrors.PyPI, "https://pypi.org/simple", "files.pythonhosted.org"), "UV_HTTP_RETRIES=1"}
		// uv falls back on GitHub's releases.
		builds := d.from(p.Machine.Mirrors.Python, "https://releases.astral.sh", "github.com", "release-assets.githubusercontent.com", "objects.githubusercontent.com")
		if p.Machine.Mirrors.Python != "" {
			d.Env = append(d.Env, "UV_PYTHON_INSTALL_MIRROR="+builds)
		}
		d.sources = []string{"lib/python" + firstNumbers(found.version, 2)}
		found.download = d
		return found
	})
}

// usePython writes the launchers, which run on the install and make the virtual environment from it.
func usePython(p *Project, install Install) {
	// The standard library is PREFIX/lib/python3.N, and its interpreter PREFIX/bin/python3.N.
	library := install.Sources[0]
	shebang := "#!" + path.Join(library, "../../bin", path.Base(library)) + " -I\n"
	for _, name := range []string{"bin/python", "bin/python3", "bin/pip", "bin/pip3", "bin/poetry", "first/uv"} {
		p.Files["python/"+name] = shebang + pythonScript("launcher.py")
	}
	p.Files["python/use-source"] = shebang + pythonScript("use_source.py")
}
