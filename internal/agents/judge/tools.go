package judge

import (
	"slices"
	"strings"
)

// builders compile, test, check, format or serve the project, whatever their arguments.
const builders = "gcc g++ cc c++ clang clang++ as ld ar rustc rustfmt javac java javap jar kotlinc scalac swiftc ghc nvcc gfortran nasm protoc cmake ctest meson autoconf autoreconf automake pkg-config " +
	"clang-format clang-tidy cppcheck valgrind gcov lcov genhtml xcodebuild swiftlint swiftformat swift-format xcpretty xcbeautify xcodegen ktlint detekt scalafmt google-java-format " +
	"gofmt goimports gofumpt golint golangci-lint staticcheck govulncheck gosec gopls gotestsum mockgen mockery stringer sqlc swag templ wire benchstat ginkgo air " +
	"tsc tsgo vue-tsc svelte-check svelte-kit eslint prettier biome oxlint stylelint jest vitest mocha ava tap karma c8 nyc playwright cypress vite webpack rollup esbuild parcel tsup swc babel " +
	"next nuxt nuxi astro remix react-scripts vue-cli-service storybook tailwindcss postcss sass knip depcheck madge typedoc graphql-codegen openapi-typescript lint-staged commitlint nest shadcn " +
	"create-next-app create-vite size-limit expo-doctor npm-check-updates ncu ts-prune license-checker lighthouse publint cspell codespell typos vale markdownlint markdownlint-cli markdownlint-cli2 " +
	"pytest py.test ruff black isort flake8 pylint mypy pyright basedpyright ty pyflakes pycodestyle autopep8 yapf bandit vulture coverage pip-audit pip-compile pipdeptree virtualenv uvicorn gunicorn sphinx-build " +
	"rspec rubocop standardrb brakeman srb phpunit pest phpstan psalm phpcs phpcbf php-cs-fixer pint rector " +
	"shellcheck shfmt bats yamllint hadolint actionlint tflint tfsec checkov ansible-lint kubeconform sqlfluff taplo dprint stylua luacheck busted hlint ormolu xmllint semgrep ast-grep pandoc dot pdflatex latexmk"

// A tool has subcommands. Its phrases are as for begins; what none of them begins is held.
type tool struct {
	names   string
	valued  string // flags that take a value
	reads   string
	works   string
	refused string // words and flags that hold it anyway
	concern string
}

var tools = []tool{
	{names: "go", valued: "-C", reads: "version|env|list|doc|help", works: "build|test|vet|run|fmt|fix|generate|get|mod|work|tool|clean|install", refused: "-exec -toolexec -vettool -modcache"},
	{names: "cargo", reads: "$|tree|metadata|search|info|version", works: "build|b|check|c|test|t|nextest|run|bench|clippy|fmt|doc|add|remove|update|fetch|fix|clean|new|init|audit|deny|expand|" +
		"outdated|machete|udeps|llvm-cov|tarpaulin|insta|miri|package|generate-lockfile|vendor|hack", refused: "--config"},
	{names: "rustup", reads: "show|which|toolchain list|target list|component list", works: "component add|target add"},
	{names: "pip", reads: "list|show|freeze|check|index|debug", works: "install|download|wheel", refused: "--break-system-packages --user"},
	{names: "uv", reads: "tree|version|python list|python find|pip list|pip show|pip freeze|pip tree|pip check", works: "sync|lock|add|remove|venv|init|build|export|pip install|pip compile|pip sync", refused: "--system"},
	{names: "poetry pipenv pdm rye hatch pixi", reads: "show|check|list|graph|env info|env list", works: "install|add|remove|lock|update|sync|build|export|init|new|test|fmt|lint", refused: "--publish"},
	{names: "conda mamba micromamba", reads: "list|info|search|env list", works: "activate|deactivate"},
	{names: "nvm fnm pyenv rbenv asdf mise corepack", reads: "ls|list|current|version|versions|which", works: "use|local|enable"},
	{names: "bundle", reads: "list|show|info|outdated|check", works: "$|install|update|add|lock|audit"},
	{names: "gem", reads: "list|info|search|which|contents", works: "build"},
	{names: "composer", reads: "show|outdated|why|validate|audit", works: "install|update|require|remove|dump-autoload|dumpautoload|test|lint|check|format|analyse|phpstan|run test|run lint|run-script test"},
	{names: "dotnet", reads: "$|list", works: "build|test|run|restore|format|clean|new|add|sln|watch|pack|tool restore|tool list|ef migrations add|ef migrations list"},
	{names: "deno", reads: "info|doc", works: "test|fmt|lint|check|run|bench|cache|compile|add|task test|task build|task dev|task check|task lint"},
	{names: "swift zig dart flutter cabal stack dune nimble gleam rebar3 bazel bazelisk buck2 forge wasm-pack maturin trunk", reads: "version|doctor|devices|query|cquery|info",
		works: "build|test|run|fmt|format|analyze|check|clean|compile|develop|runtest|eunit|fix|gen-l10n|coverage|pub get|pub add|pub upgrade|pub outdated|pub run|package resolve|package update|package describe"},
	{names: "pod", works: "install|update|outdated"},
	{names: "simctl", reads: "list"},
	{names: "adb", reads: "devices|logcat"},
	{names: "ng expo react-native", works: "build|test|lint|serve|start|generate|g|install|doctor|export|prebuild"},
	{names: "pre-commit", works: "run|autoupdate|validate-config"},
	{names: "mkdocs hugo jekyll mdbook docusaurus", works: "$|build|serve|server|test"},
	{names: "buf", works: "lint|generate|format|build|breaking"},
	{names: "jupyter streamlit flask fastapi", works: "nbconvert|run|routes|dev"},
	{names: "prisma drizzle-kit", works: "generate|validate|format|check|migrate status|migrate diff", concern: Database},
	{names: "alembic", reads: "current|history|heads|show|check", works: "revision", concern: Database},
	{names: "dbt", works: "compile|parse|ls|deps|debug|test", concern: Database},
	{names: "journalctl", reads: "*", refused: "--vacuum-size --vacuum-time --vacuum-files --rotate --flush"},
	{names: "pg_isready", reads: "*"},
	{names: "brew apt apt-cache dpkg", reads: "$|list|info|search|show|policy|outdated|deps|services list", concern: Outside},
	{names: "systemctl", reads: "status|is-active|list-units", concern: Outside},
	{names: "gh glab", valued: "-R --repo -X --method --jq -q -H", refused: "--show-token --input", works: "pr checkout|repo clone|run download",
		reads: "pr list|issue list|run list|release list|repo list|workflow list|label list|mr list|pr view|issue view|run view|release view|repo view|workflow view|mr view|auth status|pr status|issue status|pr diff|pr checks|run watch|search|status|api|mr diff", concern: Publishes},
	{names: "docker podman docker-compose", valued: "-f --file -p --profile", refused: "--push -v --volumes --rmi -H --host", concern: Cloud,
		reads: "ps|images|logs|version|info|stats|top|port|history|inspect|image ls|container ls|volume ls|network ls|context ls|compose ls|image inspect|network inspect|volume inspect|system df|compose ps|compose logs|compose version|compose config|config $",
		works: "build|buildx build|pull|up|compose build|compose up|compose pull|compose restart|compose stop|compose down|down|compose start"},
	{names: "kubectl oc", valued: "-n --namespace --context -o -l", refused: "--raw", concern: Cloud,
		reads: "get|describe|logs|top|explain|version|events|diff|kustomize|api-resources|cluster-info|rollout status|rollout history|auth can-i|config current-context|config get-contexts"},
	{names: "helm kustomize", valued: "-n --namespace", reads: "list|ls|status|history|search|show|version|repo list", works: "lint|template|build|dependency|repo update", refused: "--post-renderer", concern: Cloud},
	{names: "terraform tofu terragrunt", reads: "version|providers|graph|state list|workspace list|workspace show", works: "fmt|validate|plan|init|get", refused: "-migrate-state -force-copy", concern: Cloud},
	{names: "cdk pulumi sam", works: "synth|diff|ls|list|preview|build|validate", concern: Cloud},
	{names: "aws", valued: "--region --profile", reads: "s3 ls|sts get-caller-identity|logs tail|* describe|* list", concern: Cloud},
	{names: "gcloud az", reads: "* list|* * list|* * describe|account show", refused: "keys credential delete deploy create update rm ssh", concern: Cloud},
}

func (h *hearing) tool(name string, args []string) bool {
	if among(builders, name) || among(builders, strings.TrimRight(name, "-0123456789")) {
		if h.work(name, args); anyAmong("--install install deploy publish upload -wrapper", args) && name != "playwright" || name == "cmake" && slices.Contains(args, "-E") {
			h.stranger(name, args)
		}
		return true
	}
	if among("artisan manage.py rails console", name) {
		h.taskRunner(name, args)
		return true
	}
	i := slices.IndexFunc(tools, func(t tool) bool { return among(t.names, name) })
	if i < 0 {
		return false
	}
	t, o := tools[i], parse(args, tools[i].valued)
	words := slices.DeleteFunc(slices.Clone(o.operands), func(word string) bool { return strings.HasPrefix(word, "+") })
	if name == "aws" && len(words) > 1 && mentions(words[1], "describe- list-") {
		words[1], _, _ = strings.Cut(words[1], "-")
	}
	refused := slices.ContainsFunc(args, func(arg string) bool {
		word, _, _ := strings.Cut(arg, "=")
		return among(t.refused, word)
	})
	switch {
	case t.concern == Cloud && begins(words, "get") && mentions(strings.ToLower(strings.Join(words, " ")), "secret"), name == "gh" && begins(words, "auth") && o.has("-t"):
		h.hold(Credentials, "read secrets: "+spell(name, args))
	case refused || o.has(t.refused) || changesAfterAll(name, words, o):
		h.holdTool(t, name, args)
	case begins(words, t.reads):
	case begins(words, t.works):
		h.work(name, args)
	default:
		h.holdTool(t, name, args)
	}
	return true
}

// changesAfterAll knows the flags that turn a reading subcommand into one that writes.
func changesAfterAll(name string, words []string, o options) bool {
	switch name {
	case "gh", "glab":
		return begins(words, "api") && (o.has("-f -F --field --raw-field") || slices.ContainsFunc(o.values("-X --method"), func(m string) bool { return m != "GET" }))
	case "go":
		return begins(words, "env") && o.has("-w -u")
	case "dpkg":
		return !o.has("-l")
	case "docker", "podman":
		return begins(words, "run|exec|rm|rmi|kill|stop|push") || strings.Contains(strings.Join(words, " "), ".Env")
	}
	return false
}

func (h *hearing) holdTool(t tool, name string, args []string) {
	if t.concern != "" && riskOf(strings.Join(args, " ")) == "" {
		h.hold(t.concern, "run "+spell(name, args))
	}
	h.stranger(name, args)
}
