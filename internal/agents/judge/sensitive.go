package judge

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/shell"
)

const (
	secretFolders = ".ssh .aws .azure .gnupg .kube .password-store .oci .mozilla .terraform.d .secrets keychains keyrings"
	secretFiles   = ".env .envrc .npmrc .netrc _netrc .pgpass .my.cnf .pypirc .git-credentials .vault-token .htpasswd .s3cfg .boto .dev.vars .credentials.json " +
		"credentials credentials.json credentials.toml credentials.yml credentials.yaml credentials.csv secrets.json secrets.yml secrets.yaml secrets.toml secrets.txt " +
		"id_rsa id_dsa id_ecdsa id_ed25519 kubeconfig token.json token.txt .token oauth_creds.json terraform.tfvars terraform.tfstate.backup"
	secretEndings = ".pem .key .p12 .pfx .p8 .jks .keystore .kdbx .ppk .tfstate .env .keychain .keychain-db .token .secret"
	// Every other hidden file of the home folder is taken to hold a token, as so many do.
	openDotfiles = ".bashrc .zshrc .profile .bash_profile .zprofile .vimrc .tmux.conf .gitconfig .gitignore .gitignore_global .editorconfig .tool-versions " +
		".nvm .pyenv .rbenv .rustup .asdf .sdkman .bun .deno .npm .pub-cache .venv .venvs .virtualenvs .volta .dotnet"
	openDotfolders = ".cargo/registry .cargo/git .cargo/bin .m2/repository .gradle/caches .nuget/packages .local/lib .local/bin .local/share/uv .local/share/pnpm .local/share/mise " +
		".config/git .config/nvim .claude/plans .claude/projects .claude/skills .claude/commands .claude/agents .claude/plugins .claude/claude.md .claude/settings.json " +
		".codex/skills .codex/agents.md .gemini/tmp .gemini/gemini.md"
	hostFolders = ".claude .codex .gemini"
)

// secret says that a file holds credentials, going by its name. Names are compared in lower case, as macOS does.
func (h *hearing) secret(path string) bool {
	inProject := under(path, h.place.Project)
	path = strings.ToLower(path)
	name, parts := filepath.Base(path), strings.Split(path, "/")
	if anyAmong(secretFolders, parts) || h.sottos(path) && !among("sotto policy.yaml", name) {
		return true
	}
	if rest, ok := strings.CutPrefix(path, strings.ToLower(h.place.Home)+"/"); ok && !inProject {
		top := strings.SplitN(rest, "/", 4)
		open := among(openDotfiles, top[0]) || top[0] == ".cache" && !strings.Contains(name, "token")
		for i := range top {
			open = open || among(openDotfolders, strings.Join(top[:i+1], "/"))
		}
		if strings.HasPrefix(rest, ".") && !open || top[0] == "library" && !among("developer logs caches python", at(top, 1)) {
			return true
		}
	}
	if anyAmong("example sample template dist tmpl defaults pub md ts js", strings.Split(name, ".")[1:]) {
		return false
	}
	stem := strings.TrimRight(name, "*?"+shell.Some)
	return among(secretFiles, stem) && (stem != "credentials" || !inProject) || among(secretEndings, filepath.Ext(stem)) || strings.HasPrefix(name, ".env.") ||
		strings.HasSuffix(name, ".json") && mentions(name, "service-account service_account serviceaccount client_secret adminsdk -key.json credentials") ||
		slices.Contains(parts[:len(parts)-1], "secrets") && (!inProject || among(".json .txt .yml .yaml", filepath.Ext(name)) || filepath.Ext(name) == "") ||
		strings.HasPrefix(path, "/proc/") && (among("environ mem", name) || anyAmong("root cwd", parts)) ||
		mentions(path, "/etc/shadow /etc/gshadow /etc/master.passwd /etc/ssl/private /etc/ssh/ssh_host /etc/sudoers /etc/kubernetes /etc/rancher")
}

func (h *hearing) holdsSecrets(path string) bool {
	path = strings.TrimSuffix(path, "/"+shell.Some)
	return path == "/" || under(h.place.Home, path) || among("/etc /private/etc /proc /root /home /run", path) ||
		!under(h.place.Project, path) && slices.ContainsFunc(h.place.Sotto, func(own string) bool { return under(own, path) && filepath.Base(own) != "sotto" })
}

func (h *hearing) sottos(lower string) bool {
	return slices.ContainsFunc(h.place.Sotto, func(own string) bool { return under(lower, strings.ToLower(own)) }) ||
		mentions(lower+"/", "/.config/sotto/ /.local/share/sotto/") || strings.Contains(lower+"/", "/application support/sotto/")
}

// protected says that a path is Sotto's own, or says which hooks a host runs.
func (h *hearing) protected(path string) bool {
	inProject := under(path, h.place.Project)
	path = strings.ToLower(path)
	folder, name := filepath.Base(filepath.Dir(path)), filepath.Base(path)
	like := func(names string) bool {
		for want := range strings.FieldsSeq(names) {
			if ok, _ := filepath.Match(strings.ReplaceAll(name, shell.Some, "*"), want); ok {
				return true
			}
		}
		return false
	}
	switch {
	case h.sottos(path), slices.ContainsFunc(h.place.Hooks, func(file string) bool { return strings.EqualFold(file, path) }):
		return true
	case among(hostFolders, folder) && (strings.HasPrefix(name, "settings") && strings.HasSuffix(name, ".json") || like("settings.json settings.local.json")):
		return true
	case folder == ".codex":
		return name != "agents.md"
	case inProject:
		return false
	}
	return name == ".claude.json" || mentions(path+"/", "/etc/claude-code/ /etc/codex/ /etc/gemini-cli/ support/claudecode/ support/geminicli/") ||
		strings.Contains(name, "sotto") && (mentions(path, "/systemd/ /launchagents/ /launchdaemons/") || name == "sotto" && folder == "bin")
}

// shelters says that a protected path lies within a folder.
func (h *hearing) shelters(path string) bool {
	lower := strings.ToLower(path)
	if among(hostFolders, filepath.Base(lower)) {
		return true
	}
	for _, own := range slices.Concat(h.place.Sotto, h.place.Hooks) {
		if under(strings.ToLower(own), lower) {
			return true
		}
	}
	return hasHookSettings(path)
}

func hasHookSettings(folder string) bool {
	return slices.ContainsFunc([]string{"/.claude/settings.json", "/.claude/settings.local.json", "/.codex", "/.gemini/settings.json"},
		func(file string) bool { return exists(folder + file) })
}

// runsLater says that a file is obeyed by git, a shell or a host, outside any call that is judged.
func runsLater(path string) bool {
	path = strings.ToLower(path)
	return mentions(path+"/", "/.git/ /.husky/ /.githooks/ /.claude/hooks/ /.claude/plugins/ /.gemini/extensions/ /.codex/rules/") && !strings.HasSuffix(path, "/.git/info/exclude") ||
		among(".bashrc .zshrc .zshenv .zprofile .profile .bash_profile .envrc .gitconfig .mcp.json", filepath.Base(path))
}

func secretName(variable string) bool {
	return anyAmong("key keys token secret secrets password passwd pass credential credentials auth dsn pat cookie", agents.WordsOf(variable)) ||
		mentions(strings.ToLower(variable), "password apikey secret database_u db_url redis_url mongo postgres_url connection_string")
}

// steers says that a variable makes programs run other code, or look elsewhere for their settings.
func steers(name string) bool {
	name = strings.ToUpper(name)
	for prefix := range strings.FieldsSeq("LD_ DYLD_ GIT_ SOTTO_ BASH_ NPM_CONFIG_ XDG_CONFIG CLAUDE_CONFIG") {
		if strings.HasPrefix(name, prefix) {
			return !among("LD_LIBRARY_PATH GIT_TERMINAL_PROMPT GIT_OPTIONAL_LOCKS GIT_TRACE", name) && !mentions(name, "GIT_AUTHOR_ GIT_COMMITTER_")
		}
	}
	return mentions(name, "_PROXY _WRAPPER _RUNNER _ASKPASS _PAGER") || among("PAGER MANPAGER EDITOR VISUAL BROWSER SHELL HOME IFS CDPATH GLOBIGNORE PS4 PROMPT_COMMAND ZDOTDIR "+
		"LESSOPEN LESSCLOSE PERL5OPT RUBYOPT PYTHONSTARTUP TAR_OPTIONS RIPGREP_CONFIG_PATH CURL_HOME DOCKER_HOST MAKEFLAGS CODEX_HOME", name)
}
