package guard

import (
	"encoding/base64"
	"encoding/json"
	"go/build"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/awa-cli/awa/internal/fault"
)

var blank = regexp.MustCompile(`<([ahAn])(\d+)>`)

// assemble drops each ¦ and fills each <a20> with 20 random characters (a:
// letters and digits, A: capitals, h: hex, n: digits), so that this file holds
// nothing that a scanner would take for a secret.
func assemble(template string, seed uint64) string {
	const digits, capitals = "0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	alphabets := map[byte]string{'a': digits + capitals + strings.ToLower(capitals), 'A': capitals + "234567", 'h': digits + "abcdef", 'n': digits}
	random := rand.New(rand.NewPCG(seed, 1))
	return blank.ReplaceAllStringFunc(strings.ReplaceAll(template, "¦", ""), func(m string) string {
		n, _ := strconv.Atoi(m[2 : len(m)-1])
		out, alphabet := make([]byte, n), alphabets[m[1]]
		for i := range out {
			out[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(out)
	})
}

func TestSecretsAreFound(t *testing.T) {
	encode := base64.StdEncoding.EncodeToString
	for kind, templates := range map[string][]string{
		"private key": {
			"-----BEGIN RSA PRIV¦ATE KEY-----\r\n<a64>", "-----BEGIN OPENSSH PRIV¦ATE KEY-----\n<a70>", `{"private_key": "-----BEGIN PRIV¦ATE KEY-----\n<a64>\n"}`,
			"-----BEGIN PGP PRIV¦ATE KEY BLOCK-----\nVersion: 2\n\n<a64>", "-----BEGIN EC PRIV¦ATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES,<h16>\n\n<a64>",
			"-----BEGIN RSA PRIV¦ATE KEY-----\nMIIE<a8>...", "AGE-SECRET-¦KEY-1<A58>",
		},
		"AWS access key":        {"AK¦IA<A16>", "我的密钥AS¦IA<A16>。"},
		"Google API key":        {"?key=AI¦za<a35>"},
		"Google OAuth token":    {"ya¦29.<a90>"},
		"Azure key":             {"AccountName=x;Account¦Key=<a86>==;"},
		"Azure client secret":   {"abc8Q¦~<a34>"},
		"GitHub token":          {"gh¦p_<a36>", "github¦_pat_<a22>_<a59>", `"one\ngh¦s_<a36>"`, "https://gh¦o_<a36>@example.com"},
		"GitLab token":          {"gl¦pat-<a20>"},
		"Slack token":           {"xo¦xb-<n12>-<n12>-<a24>", "xo¦xb-<n12>-<a24>"},
		"Slack webhook":         {"https://hooks.sl¦ack.com/services/T<A8>/B<A8>/<a24>"},
		"Stripe key":            {"sk_¦live_<a24>"},
		"OpenAI key":            {"OPENAI_API_KEY=sk-¦proj-<a120>"},
		"OpenAI-style key":      {"sk-<a48>", "sk-<h32>"},
		"Anthropic key":         {"sk-¦ant-api03-<a93>AA"},
		"Hugging Face token":    {"h¦f_<a34>"},
		"npm token":             {"np¦m_<a36>"},
		"PyPI token":            {"py¦pi-AgEIcHlwaS5vcmc<a60>"},
		"SendGrid key":          {"S¦G.<a22>.<a43>"},
		"Twilio key":            {"S¦K<h32>"},
		"Telegram bot token":    {"/bot<n10>:A¦A<a33>/getMe"},
		"Discord token":         {encode([]byte("123456789012345678")) + ".G<a5>.<a38>", encode([]byte("123456789012345678")) + ".H<a5>.<a38>"},
		"JWT":                   {"ey¦JhbGciOiJIUzI1NiJ9.eyJ<a40>.<a43>", "ey¦JhbGciOiJIUzI1NiJ9.eyJ<a2000>.<a43>"},
		"bearer token":          {"Authorization: Bearer <a32>", `-H "authorization: token <h40>"`},
		"basic credentials":     {"Authorization: Basic " + encode([]byte("ada:tr0ub4dor")), `{"auth": "` + encode([]byte("ada:tr0ub4dor")) + `"}`},
		"password in a URL":     {"postgres://app:¦hunter2@db:5432/x", "redis://:<a12>@cache", "mongodb+srv://u:¦p%40ss#1@c.example.net", "amqp://app:¦swordfish@mq"},
		"password in a command": {"curl -s -u ada:¦hunter22 x", "mysql -u root -p¦hunter22", "CREATE USER a IDENTIFIED BY '¦hunter22';"},
		"password in an assignment": {
			"DB_PASS¦WORD=swordfish", "export PGPASS¦WORD='s3cr3t!x'", "  pass¦word: Tr0ub4dor&3", `{"pass¦word":"hunter2"}`, `dbPass¦word := "swordfish"`,
			"Server=x;User Id=sa;P¦wd=Zx9!kkq;", `'pass¦word' => 'hunter2',`, `cfg["pass¦word"] = "hunter2"`, "<pass¦word>hunter2</password>", "db.pass¦word = hunter2",
			`pass¦word: str = "hunter2"`, "My pass¦word is hunter2.", "密码：hunter2", `{\"pass¦word\":\"hunter2\"}`, `pass¦phrase = "correct horse battery staple"`,
			"PASS¦WORD=Password123!", "?user=a&pass¦word=hunter2&x=1", `<add key="Pass¦word" value="hunter2"/>`, "SMTP_PA¦SS=<a16>", "  POSTGRES_PASS¦WORD: swordfish",
			"pass¦word: correct-horse-battery-staple", "pass¦word=swordfish", `pass¦word = "MyS3cret#Pass"`, "**Pass¦word:** hunter22",
		},
		"key or token in an assignment": {
			"aws_secret_access_key = <a20>/<a19>", `apiKey: "<h32>"`, "X-Api-Key: <h8>-<h4>-<h4>-<h4>-<h12>", "client_secret=<a24>", "TWILIO_AUTH_TOKEN=<h32>",
			`SECRET_KEY = 'django-<a10>#(<a10>!*<a10>'`, "JWT_SECRET=s3cr3t-v4lue", "API_KEY=abcdef1234567890abcdef",
		},
	} {
		for _, template := range templates {
			for seed := range uint64(20) {
				secret := assemble(template, seed)
				e := fault.From(CheckSecrets("notes.txt", "one\r\nİ two\n"+secret+"\nlast"))
				if e == nil || e.Code != fault.SecretDetected || e.Details["kind"] != kind || e.Details["line"] != 3 {
					t.Errorf("%q: got %v, want %s on line 3", secret, e, kind)
					break
				}
				if said, _ := json.Marshal(e); strings.Contains(string(said), secret[len(secret)-9:]) {
					t.Errorf("%s repeats %q", said, secret)
				}
			}
		}
	}
}

func TestOrdinaryTextPasses(t *testing.T) {
	for _, template := range []string{
		"commit <h40>", "sha256:<h64>", "id: <h8>-<h4>-<h4>-<h4>-<h12>", `"integrity": "sha512-<a86>=="`, "golang.org/x/oauth2 v0.1.0 h1:<a43>=", `"js-tokens": "^4.0.0"`,
		"data:image/png;base64,<a9000>", "ssh-ed25519 AAAA<a64> me@host", "-----BEGIN PUBLIC KEY-----\n<a64>", "PUBLIC_KEY=<a40>", `cacheKey: "<h32>"`, "nextPageToken=<a30>",
		"A key file starts with -----BEGIN RSA PRIV¦ATE KEY----- and is secret.", "-----BEGIN PRIV¦ATE KEY-----\n...\n-----END PRIVATE KEY-----",
		"Your password is stored as a hash.", "Password: must have 8 characters", "The password is case-sensitive.", "The password is base64-encoded.", "Password: forgotten", "Reset password: click here",
		"密码是必填项", `password = os.environ["DB_PASSWORD"]`, "password: process.env.DB_PASSWORD,", `token := os.Getenv("TOKEN")`, "password = getpass()", "password=password,",
		"connect(user=name, password=stored)", "self.password = password2", "password: string;", "Password *string `json:\"password\"`", `if password == "" {`, "password: Optional[str] = None",
		"PASSWORD=${DB_PASSWORD}", "PASSWORD=$DB_PASSWORD", "password: ${{ secrets.PW }}", "password: '{{ vault_pw }}'", "PASSWORD=<your password>", "PASSWORD=changeme", "password=********",
		`password = "your_password_here"`, `"password": "Password"`, `"password": "Enter your password"`, `"password": "Contraseña"`, `const PASSWORD = "password"`, "PASSWORD=", "PASSWORD_MIN_LENGTH=12345678",
		"PASSWORD_FILE=/run/secrets/db1", "PWD=/home/user1", "password: $2b$12$<a53>", `"password": "required|min:8"`, "--- PASS: TestParse2 (0.00s)", "bypass=enabled1", "max_tokens: 100000",
		"API_KEY=YOUR_API_KEY", "sk-xxxxxxxxxxxxxxxxxxxxxxxx", "AK¦IAIOSFODNN7EXAMPLE", "gh¦p_XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX", "task-<a30>", "hf_hub_download(repo)",
		"postgres://user:password@localhost/db", "postgres://postgres:postgres@db", "https://u:${PW}@h", "http://localhost:8080/a@b", "ssh://git@example.com:22/x", "http://h:8080?to=a@b.c",
		"Authorization: Bearer $TOKEN", "Bearer authentication-scheme-handler", "Basic authentication", "secretName: tls-cert-2024-v2", "token = base64UrlEncodedTokenValue", "docker run -p 8080:80 mysql -p3306:3306",
	} {
		if err := CheckSecrets("text", assemble(template, 1)); err != nil {
			t.Errorf("%q: %v", template, err)
		}
	}
}

func TestEveryTokenRuleLoads(t *testing.T) {
	lines := len(regexp.MustCompile(`(?m)^[^#\s]`).FindAllString(tokenTable, -1))
	if len(tokenRules()) != lines {
		t.Errorf("%d rules from %d lines", len(tokenRules()), lines)
	}
	for _, rule := range tokenRules() {
		if rule.rest().MatchString("") {
			t.Errorf("%s matches its bare keyword", rule.kind)
		}
	}
}

// TestRealCodePasses reads Go's own net and database packages, or the trees
// listed in SECRETS_CORPUS.
func TestRealCodePasses(t *testing.T) {
	roots := filepath.SplitList(os.Getenv("SECRETS_CORPUS"))
	if len(roots) == 0 {
		roots = []string{filepath.Join(build.Default.GOROOT, "src/net"), filepath.Join(build.Default.GOROOT, "src/database")}
	}
	var files, size int
	for _, root := range roots {
		must(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !slices.Contains([]string{".go", ".js", ".json", ".md"}, filepath.Ext(path)) || strings.HasSuffix(path, "_test.go") {
				return err
			}
			if data, err := os.ReadFile(path); err == nil { // a folder may be named x.js
				files, size = files+1, size+len(data)
				if err := CheckSecrets(path, string(data)); err != nil {
					t.Error(err)
				}
			}
			return nil
		}))
	}
	if t.Logf("%d files, %d bytes", files, size); files == 0 {
		t.Error("nothing was read")
	}
}

func FuzzCheckSecrets(f *testing.F) {
	for _, s := range []string{`password="`, "key: b'", "a://b:c@", "Basic YQ==", ".G12345.", "<pwd></", "curl -u a:", "1Q~", "PASSWORD=$"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if err := CheckSecrets("text", text); err != nil && !fault.Is(err, fault.SecretDetected) {
			t.Error(err)
		}
	})
}

func BenchmarkCheckSecrets(b *testing.B) {
	for _, unit := range []string{"Some plain words. ", "password", "password=", "key:", "sk-", "eyJ-", "://", "Bearer ", "curl -u ", "-----BEGIN "} {
		for _, size := range []int{400 << 10, 4 << 20} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(unit+strconv.Itoa(size>>10)+"K", func(b *testing.B) {
				for b.Loop() {
					_ = CheckSecrets("text", text)
				}
			})
		}
	}
}
