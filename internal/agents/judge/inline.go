package judge

import (
	"regexp"
	"slices"
	"strings"
)

// What inline code may import and call. Anything else may do more than compute, read and write.
const (
	pythonModules = "sys os json re csv math pathlib ast collections itertools functools datetime time random string textwrap statistics decimal fractions hashlib uuid glob " +
		"pprint platform struct unicodedata difflib typing dataclasses enum copy tomllib yaml toml xml numpy pandas scipy torch django flask fastapi pydantic sklearn matplotlib pytest"
	pythonNames = "print open len list dict set tuple str int float bool bytes range enumerate zip map filter sorted reversed sum min max abs round any all repr type isinstance next iter dir " +
		"hex bin ord format divmod pow exit if elif in not and or is for while with assert return else lambda except " +
		"read readline readlines write writelines close read_text write_text read_bytes Path exists is_file is_dir isfile isdir iterdir glob rglob listdir walk getcwd getsize " +
		"path basename dirname splitext name stem suffix stat st_size mkdir makedirs argv stdin stdout stderr version version_info executable prefix platform __version__ __file__ __name__ __doc__ " +
		"load loads dump dumps safe_load safe_dump safe_load_all parse reader writer DictReader DictWriter writerow writerows fieldnames pprint dedent " +
		"get items keys values append extend insert pop add update setdefault sort index count find rfind split rsplit splitlines partition join strip lstrip rstrip replace lower upper title " +
		"startswith endswith encode decode isdigit ljust rjust compile sub subn search match fullmatch findall finditer escape group groups start end S M I DOTALL MULTILINE IGNORECASE " +
		"Counter defaultdict most_common sqrt floor ceil log pi mean median datetime date timedelta now today isoformat strftime time sleep randint random choice uuid4 sha256 md5 hexdigest " +
		"python_version etree ElementTree getroot array zeros ones arange shape dtype dtypes columns read_csv to_csv head tail describe info cuda is_available get_version"
	nodeModules = "fs path util assert crypto url yaml js-yaml"
	nodeNames   = "if for while switch catch function return typeof of in log error table dir parse stringify keys values entries fromEntries assign isArray from " +
		"map filter forEach reduce find some every sort reverse slice concat push flat flatMap includes indexOf join split trim replace replaceAll match matchAll test startsWith endsWith " +
		"toString toFixed toLowerCase toUpperCase padEnd padStart repeat has get set add String Number Boolean Array Set Map Date RegExp URL parseInt parseFloat now toISOString " +
		"min max round floor ceil abs random readFileSync writeFileSync appendFileSync existsSync readdirSync statSync mkdirSync isDirectory isFile resolve basename dirname extname " +
		"inspect equal strictEqual deepStrictEqual randomUUID randomBytes createHash update digest load dump version versions platform arch argv cwd exit stdout write"
	// The other languages call without brackets, so there every word counts.
	otherNames = "print printf println puts p say echo cat if unless else elsif while for foreach my do end and or not eq ne next last chomp length split join map each sort keys lc uc " +
		"true false nil BEGIN END require using library JSON json YAML yaml parse load_file pretty_generate File read size inspect to_s to_i upcase downcase strip " +
		"RUBY_VERSION PHP_VERSION PHP_EOL VERSION phpversion var_dump print_r json_encode json_decode sessionInfo packageVersion " +
		"Pkg test instantiate status testthat test_dir test_file devtools check document lintr lint_package"
)

// callsValue matches a call of something that has no name.
const callsValue = `[)\]]\s*\(`

// plainCode says that everything a program imports and calls is known to be harmless, or is the project's own.
// Its patterns are compiled here, since most calls have no inline code and start-up time counts.
func (h *hearing) plainCode(language, text string) bool {
	switch {
	case among("python pypy", language):
		return h.plainPython(text)
	case among("node tsx ts-node js mjs cjs ts", language):
		return h.plainNode(text)
	}
	if language == "perl" {
		text = withoutSubstitutions(text)
	}
	code := withoutStrings(text)
	return !strings.Contains(text, "`") && lacks(callsValue+`|\$\w+\s*\(|['"}]\s*\(|->\s*\(|&[${]`, code) &&
		allMatches(`(?:^|[^\w$@])([A-Za-z_]\w*)`, code, func(word string) bool { return among(otherNames, word) })
}

func (h *hearing) plainPython(text string) bool {
	code := regexp.MustCompile(`(?s)#[^\n]*|\w*(?:'''(?:\\.|[^\\])*?'''|"""(?:\\.|[^\\])*?"""|'(?:\\.|[^\\'\n])*'|"(?:\\.|[^\\"\n])*")`).ReplaceAllStringFunc(text, func(literal string) string {
		if literal[0] == '#' {
			return ""
		}
		// What is between the braces of a formatted string is code.
		first, last := strings.IndexByte(literal, '{'), strings.LastIndexByte(literal, '}')
		if first < 0 || !strings.ContainsAny(literal[:strings.IndexAny(literal, `'"`)], "fFtT") {
			return `""`
		}
		if last < first {
			last = len(literal)
		}
		return literal[first:last] + "}"
	})
	plain, own := true, map[string]bool{}
	code = strings.ReplaceAll(code, "\\\n", " ")
	imports := regexp.MustCompile(`\b(?:from[ \t]+([\w.]+)[ \t]+)?import\b(\s*\([^)]*\)|[^;\n]*)`)
	for _, found := range imports.FindAllStringSubmatch(code, -1) {
		for item := range strings.SplitSeq(strings.Trim(found[2], " \t\r\n(),"), ",") {
			words := strings.Fields(item)
			module := found[1]
			if module == "" {
				module = at(words, 0)
			}
			top, _, _ := strings.Cut(module, ".")
			if h.ownModule(top) && !among(pythonModules, top) {
				plain = plain && riskOf(module+" "+item) == ""
				own[at(words, len(words)-1)] = true
			} else {
				plain = plain && among(pythonModules, top) && (found[1] == "" || among(pythonNames, at(words, 0)))
			}
		}
	}
	code = imports.ReplaceAllString(code, "")
	allMatches(`\bdef\s+(\w+)`, code, func(name string) bool { own[name] = true; return true })
	return plain && lacks(callsValue+`|\b(?:vars|locals|setattr|breakpoint|help)\b`, code) && ascii(code) &&
		allMatches(`\.\s*([A-Za-z_]\w*)`, code, func(name string) bool { return among(pythonNames, name) }) &&
		allMatches(`([A-Za-z_]\w*)\s*\(`, code, func(name string) bool { return among(pythonNames, name) || own[name] })
}

func (h *hearing) ownModule(name string) bool {
	return name != "" && (h.leads(name, exists) || h.leads("src/"+name, exists) || h.leads(name+".py", exists))
}

func (h *hearing) plainNode(text string) bool {
	plain := true
	// Each module becomes its name, so that what is taken from it can be checked.
	imports := regexp.MustCompile(`\brequire(?:\.resolve)?\(\s*['"](?:node:)?([^'"]+)['"]\s*\)`)
	text = imports.ReplaceAllStringFunc(text, func(call string) string {
		module := imports.FindStringSubmatch(call)[1]
		plain = plain && (among(nodeModules, module) || strings.HasSuffix(module, ".json") || strings.HasPrefix(module, "./") && h.inProject(module) && riskOf(module) == "")
		if module == "fs" {
			return " fs"
		}
		return " imported"
	})
	known := func(name string) bool { return among(nodeNames, name) }
	code := regexp.MustCompile(`\bfs\s*=\s*fs\b[ \t]*[;,\n]`).ReplaceAllString(withoutStrings(text), ";")
	return plain && ascii(code) && lacks(callsValue+`|\?\.\s*\(|\\u|\]\s*:|\b(?:require|import|module|global|globalThis|this|arguments|Function|Reflect)\b`, code) &&
		// A computed key can reach any function.
		allMatches(`([\w$]+|[)\]}'"./\x60])\s*\[(?:\D|\d+[^\]\d])`, code, func(before string) bool { return among("const let var of in return", before) }) &&
		allMatches(`\b(?:fs|process|os|Object)\b(?:\.(\w+))?`, code, known) && allMatches(`([A-Za-z_$][\w$]*)\s*\(`, code, known)
}

// withoutStrings empties the strings that hold no code. It stops at a slash or a comment, where a quote may no longer open one.
func withoutStrings(text string) string {
	return regexp.MustCompile(`(?s)[/#%\x60].*|'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*"`).ReplaceAllStringFunc(text, func(literal string) string {
		if !strings.ContainsAny(literal[:1], `'"`) || mentions(literal, "#{ @{ ${ {$ $(") {
			return literal
		}
		return `""`
	})
}

// withoutSubstitutions drops the s/a/b/ and /a/ that a Perl one-liner is mostly made of, unless they may hold code.
func withoutSubstitutions(text string) string {
	if mentions(text, `@{ ${\ ?{ *{`) || regexp.MustCompile(`[$@]\w+[\[{].*[(&]`).MatchString(text) {
		return text
	}
	forms := []string{`(?:print\s+)?(?:(?:if|unless)\s+)?/(?:\\.|[^\\/])*/i?`}
	for _, mark := range []string{"/", `\|`, "#", "!"} {
		part := `(?:\\.|[^\\` + mark + `])*` + mark
		forms = append(forms, "s"+mark+part+part+"[gimsx]*")
	}
	return regexp.MustCompile(`(?s)^(?:\s*(?:`+strings.Join(forms, "|")+`)\s*(?:;|$))+`).ReplaceAllString(text, "")
}

func lacks(pattern, text string) bool { return !regexp.MustCompile(pattern).MatchString(text) }

// allMatches says that ok holds for the first group of every match.
func allMatches(pattern, text string, ok func(string) bool) bool {
	return !slices.ContainsFunc(regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1), func(found []string) bool { return !ok(found[1]) })
}

// ascii matters because a name in look-alike letters can mean the plain one.
func ascii(code string) bool {
	return !strings.ContainsFunc(code, func(c rune) bool { return c > '~' })
}
