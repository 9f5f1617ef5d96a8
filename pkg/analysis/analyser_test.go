package analysis

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const typical = "When a seat opens, the system shall notify subscribed students quickly by email."

func newAnalyser(t testing.TB, cfg Config) *Analyser {
	t.Helper()
	a, err := New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func analyse(a *Analyser, text string) Analysis {
	an := a.Offline(text)
	a.Finish(text, &an)
	return an
}

func TestOfflineClassifies(t *testing.T) {
	a := newAnalyser(t, Config{})
	for text, want := range map[string]string{
		"我要做一个支持多人协作的在线文档工具": "idea functional [] tool",
		"做个记账app": "idea functional [] finance",
		"招募名将，攻城略地，与盟友一起逐鹿中原，一统天下。": "idea functional [] game",
		"作为一名教师，我想布置作业，以便快速了解学情。":   "story functional [] education",
		"页面加载时间不超过2秒。":              "statement quality [performance] unknown",
		"只有管理员可以删除用户。":              "statement quality [security] unknown",
		"系统应生成回执并发送给申请人。":           "statement functional [] unknown",
		"今天天气不错": "other none [] unknown",
		"Build a marketplace where students can sell books":       "idea functional [] ecommerce",
		"As a clerk, I want to print a label so that it's secure": "story functional [] unknown",
		ProbeText: "statement functional [] unknown",
		"The driver shall enter the train number.":            "statement functional [] unknown",
		"The page shall load within two seconds.":             "statement quality [performance] unknown",
		"If it rains, the app shall warn me within 2 seconds": "statement both [performance] unknown",
		"Passwords must be encrypted.":                        "statement quality [security] unknown",
		"The service shall be available 24/7.":                "statement quality [availability] unknown",
		"The portal shall serve 24 users.":                    "statement quality [scalability] unknown",
		"3.2.1 Users shall not be listed.":                    "statement functional [] unknown",
		"The app shall show the number of users online.":      "statement functional [] unknown",
		"The app shall print a report on downtime.":           "statement both [availability] unknown",
		"最高可借20万，购物、旅游、装修都能用。\n官方微博：社交达人交友群":                  "idea functional [] finance",
		"asdf qwer": "other none [] unknown",
		"":          "other none [] unknown",
	} {
		an := a.Offline(text)
		if got := fmt.Sprint(an.Kind, " ", an.Type, " ", an.Qualities, " ", an.Domain); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestOfflineExtracts(t *testing.T) {
	a := newAnalyser(t, Config{})
	for _, tc := range []struct{ text, functions, users, scenarios string }{
		{"我要做一个支持多人协作的在线文档工具", "多人协作|在线文档", "", ""},
		{"我想开发一款面向大学生的二手交易平台，可以发布商品、在线聊天和担保支付", "二手交易|发布商品|在线聊天|担保支付", "大学生", ""},
		{"作为一名教师，我想批量导入学生名单，以便建立班级。", "批量导入学生名单", "教师", ""},
		{"当库存低于阈值时，系统应通知采购人员并生成补货单。", "通知采购人员|生成补货单", "采购人员", "当库存低于阈值时"},
		{"随身记，你的贴心好帮手！\n★语音转文字 自动备份\n★支持导出PDF等格式，快来下载吧！\n更新内容：1.新增分享入口", "语音转文字|自动备份|导出PDF", "", ""},
		{"5.2iv Alarms shall be recorded (see section 9).", "Alarms shall be recorded", "", ""},
		{"The app shall, as a minimum, give users the ability to print a label.", "print a label", "users", ""},
		{"系统不得删除已审核的订单。", "不得删除已审核的订单", "", ""},
		{"As a site admin, I want to be able to ban a member, so that spam stops.", "ban a member", "site admin", ""},
		{"Bans\nAs an Editor\nI’d like to add, edit and delete tags\nSo that posts are found", "add, edit and delete tags", "Editor", ""},
		{"As a user I don't want to see drafts when I search.", "don't want to see drafts", "user", "when I search"},
		{"If the payment fails the system shall cancel the order and notify the customer.", "cancel the order|notify the customer", "customer", "If the payment fails"},
		{"The system shall not allow guests to delete a customer address.", "shall not allow guests to delete a customer address", "guests", ""},
		{"An app for dog owners to find walkers and pay online.", "find walkers|pay online", "dog owners", ""},
	} {
		an := a.Offline(tc.text)
		got := [...]string{strings.Join(an.Functions, "|"), strings.Join(an.Users, "|"), strings.Join(an.Scenarios, "|")}
		if got != [...]string{tc.functions, tc.users, tc.scenarios} {
			t.Errorf("%q: got %q", tc.text, got)
		}
	}
}

func TestOfflineAdvises(t *testing.T) {
	a := newAnalyser(t, Config{})
	for text, want := range map[string]string{
		"我要做一个支持多人协作的在线文档工具":              "功能：版本历史与恢复",
		"I want to build an online store": "Role: seller",
		"啊啊啊":                             "例如：“作为顾客",
		"hello":                           `For example: "As a customer`,
		typical:                           `"quickly"`,
	} {
		an := a.Offline(text)
		if got := strings.Join(append(an.Suggested, an.Questions...), "\n"); !strings.Contains(got, want) {
			t.Errorf("%q: no %q in %s", text, want, got)
		}
	}
}

func TestEverySubjectHasAdviceInBothLanguages(t *testing.T) {
	lex := newAnalyser(t, Config{}).lex
	for _, r := range []reading{{lang: English}, {lang: Chinese}} {
		for _, c := range []cues{lex.qualities, lex.domains, lex.topics} {
			for i, name := range c.names {
				if len(r.inLang(c.advice[i].Questions)) == 0 {
					t.Errorf("%s has no question in %s", name, r.lang)
				}
			}
		}
	}
}

func findings(an Analysis) string {
	var out []string
	for _, f := range an.Findings {
		out = append(out, f.Rule+":"+f.Words)
	}
	return fmt.Sprint(an.Score, out)
}

func TestFindings(t *testing.T) {
	a := newAnalyser(t, Config{})
	for text, want := range map[string]string{
		ProbeText: "100 []",
		"The app shall be User-Friendly, user-friendly.": "85 [vague_word:User-Friendly]",
		"The player shall fast-forward breakfast shows.": "100 []",
		"The app shall print PDF etc. if possible.":      "75 [escape_clause:if possible open_list:etc]",
		"The limit shall be TBD.":                        "70 [placeholder:TBD]",
		"NFR-12 The response time shall be low.":         "85 [unmeasured_quality:response time]",
		"The response time shall be under 2 s.":          "100 []",
		"The app shall display the response time.":       "100 []",
		"The app shall save it and must print it.":       "90 [several_obligations:must]",
		"It shall not print.":                            "100 [pronoun:It negative:shall not]",
		"Orders shall be archived.":                      "100 [passive:be archived]",
		"I want to export my orders so that I can print": "80 [story_no_role:]",
		"As a user": "70 [story_no_goal: story_no_benefit:]",
		"hello":     "30 [not_a_requirement:]",
		"系统应尽量支持PDF等格式，上限待定。":       "45 [placeholder:待定 escape_clause:尽量 open_list:等]",
		"作为经常出差的销售，我希望快速打开文档，以便演示。": "85 [vague_word:快速]",
		"用户等待时可以查看会员等级，应用应显示响应。":    "100 []",
		"我要做一个记账软件，必须能导出，必须能打印":     "100 []",
	} {
		if got := findings(analyse(a, text)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestFinishCompletesAModelsAnswer(t *testing.T) {
	a := newAnalyser(t, Config{})
	an := Analysis{Kind: KindIdea, Functions: []string{"记账"}}
	a.Finish("做个好用的记账软件", &an)
	if an.Lang != Chinese || findings(an) != "85 [vague_word:好用]" || an.Users == nil || an.Qualities == nil ||
		!strings.Contains(an.Outline, "## 功能需求\n\n- 记账\n") {
		t.Errorf("got %+v", an)
	}
	an.Outline = "drafted"
	if a.Finish("做个记账软件", &an); an.Outline != "drafted" || an.Score != 100 {
		t.Errorf("got %+v", an)
	}
}

func TestConfig(t *testing.T) {
	const text = "The underwriter shall get a simple, world-class claim form, etc."
	a := newAnalyser(t, Config{Disable: []string{"open_list"}, Words: []string{"../../examples/words.yaml"}})
	if an := analyse(a, text); findings(an) != "85 [vague_word:world-class]" || first(an.Users) != "underwriter" || an.Domain != "finance" ||
		strings.Contains(strings.Join(an.Questions, ""), "etc") {
		t.Errorf("got %+v", an)
	}
	if got := findings(analyse(newAnalyser(t, Config{}), text)); got != "75 [vague_word:simple open_list:etc]" {
		t.Errorf("one analyser's words reached another: %s", got)
	}
}

func TestConfigMistakes(t *testing.T) {
	cfg := Config{Disable: []string{"vague"}, Words: []string{"missing.yaml"}}
	for i, content := range []string{"wordings: {}", "wording: {fuzzy: x}", "domains: {space: {strong: x}}", "grammar: {role: {a: b}}"} {
		path := filepath.Join(t.TempDir(), fmt.Sprint(i, ".yaml"))
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		cfg.Words = append(cfg.Words, path)
	}
	_, err := New(cfg)
	for _, want := range []string{`"vague"`, "vague_word", "missing.yaml", "wordings", `"fuzzy"`, `"space"`, "ecommerce", "3.yaml"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %s in %v", want, err)
		}
	}
}

// checkInvariants holds for any text at all.
func checkInvariants(t *testing.T, a *Analyser, text string) {
	t.Helper()
	an := analyse(a, text)
	if !slices.Contains(Kinds, an.Kind) || !slices.Contains(Types, an.Type) || !slices.Contains(Domains, an.Domain) ||
		an.Score < 0 || an.Score > 100 || len(an.Questions) == 0 {
		t.Fatalf("%.200q: got %+v", text, an)
	}
	squeeze := strings.NewReplacer(" ", "", "\n", "").Replace
	for _, phrase := range slices.Concat(an.Functions, an.Users, an.Scenarios) {
		if oneLine(squeeze(text)) == squeeze(text) && !strings.Contains(squeeze(text), squeeze(strings.TrimSuffix(phrase, "…"))) {
			t.Fatalf("%.200q: %q is not the author's", text, phrase)
		}
	}
	for _, f := range an.Findings {
		if !strings.Contains(text, f.Words) || f.Hint == "" {
			t.Fatalf("%.200q: bad finding %+v", text, f)
		}
	}
}

func TestAnyText(t *testing.T) {
	a := newAnalyser(t, Config{})
	words := strings.Split("As a|as|I|want|to|user|app|the|shall|can|not|be|able to|allow|when|so that|and|with|only|add|fast|"+
		"saved|90|%|of|minutes|course|loan|,|.|\n|-|x|作为|我|想|做|一个|平台|的|支持|应|不得|用户|查看|和|时|当|以便|等|游戏|，|。|、|字|你|官网|★|1.2|24", "|")
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text string
		for range rng.IntN(14) {
			text += words[rng.IntN(len(words))] + " "
		}
		checkInvariants(t, a, text)
	}
	for _, word := range words {
		checkInvariants(t, a, strings.Repeat(word+" ", 1000))
	}
}

func FuzzOffline(f *testing.F) {
	a := newAnalyser(f, Config{})
	for _, seed := range []string{typical, "As a user, I want to add it so that I can", "我要做一个支持协作的工具，当用户登录时应提醒"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkInvariants(t, a, strings.Join(strings.Fields(strings.ToValidUTF8(text, "")), " "))
	})
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := loadLexicon(); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkAnalyser(b *testing.B) {
	a := newAnalyser(b, Config{})
	for name, text := range map[string]string{
		"en": typical, "zh": "当库存低于阈值时，系统应及时通知采购人员并生成补货单。", "64KiB": strings.Repeat(typical+" ", 800),
	} {
		an := a.Offline(text)
		b.Run("Offline/"+name, func(b *testing.B) {
			for b.Loop() {
				a.Offline(text)
			}
		})
		b.Run("Finish/"+name, func(b *testing.B) {
			for b.Loop() {
				a.Finish(text, &an)
			}
		})
	}
}

func ExampleAnalyser() {
	a, err := New(Config{})
	if err != nil {
		panic(err)
	}
	text := "As a teacher, I want to export grades quickly, so that I can share them."
	an := a.Offline(text)
	a.Finish(text, &an)
	fmt.Println(an.Kind, an.Users, an.Functions, an.Findings[0].Words, an.Score)
	// Output: story [teacher] [export grades quickly] quickly 85
}
