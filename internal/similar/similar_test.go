package similar

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func verdict(m Matches) string {
	switch {
	case len(m.Duplicates) > 0:
		return "duplicate"
	case len(m.Conflicts) == 0:
		return "unrelated"
	case m.Conflicts[0].Number && m.Conflicts[0].Negation:
		return "both"
	case m.Conflicts[0].Number:
		return "number"
	default:
		return "negation"
	}
}

func TestPairs(t *testing.T) {
	for _, c := range []struct{ want, a, b string }{
		{"duplicate", "The system shall export reports as PDF.", "the system must EXPORT a report as PDF"},
		{"duplicate", "Admins can export the monthly sales report to Excel.", "Admins can export the monthly sales report to an Excel file."},
		{"duplicate", "REQ-1: Lock the account after five failures.", "REQ-2: Lock the account after 5 failures."},
		{"duplicate", "Support 10,000 users within 2 seconds.", "Support 10k users within 2 s."},
		{"duplicate", "Guests cannot edit pages.", "Guests can’t edit pages."},
		{"duplicate", "用户可以通过手机号和验证码登录系统。", "用户能够通过手机号和短信验证码登录系统"},
		{"duplicate", "页面应在三秒内加载完成", "页面必须在 ３ 秒内加载完成。"},
		{"duplicate", "系统支持两万五千人同时在线", "系统支持2.5万人同时在线"},
		{"duplicate", "禁止访客删除评论", "访客不得删除评论"},
		{"duplicate", "🙂", "🙂"},
		{"number", "Search shall answer within 2 seconds.", "Search shall answer within 5 seconds."},
		{"number", "A session ends after 30 minutes.", "A session ends after 30 seconds."},
		{"number", "Allow 5 tries in 10 logins.", "Allow 10 tries in 5 logins."},
		{"number", "Trash retention\nKeep deleted documents in the trash for 30 days.", "Purge policy\nKeep deleted documents in the trash for 90 days."},
		{"unrelated", "Dark mode\nSee the attachment.", "Bulk export\nSee the attachment."},
		{"number", "Uptime shall be 99.9%.", "Uptime must be 99.99%."},
		{"number", "Warn at -5 degrees.", "Warn at 5 degrees."},
		{"number", "100 users can edit a page at once.", "200 users can edit a page at once."},
		{"number", "订单超过30分钟未支付自动取消", "订单超过十五分钟未支付应自动取消"},
		{"negation", "Guests can see prices.", "Guests cannot see prices."},
		{"negation", "The log shall contain card numbers.", "The log shall never contain card numbers."},
		{"negation", "用户可以删除已支付的订单", "用户不能删除已支付的订单"},
		{"negation", "允许访客查看价格", "禁止访客查看价格"},
		{"both", "Keep logs for 30 days.", "Do not keep logs for 90 days."},
		{"unrelated", "As a user, I want to create an invoice.", "As a user, I want to delete an invoice."},
		{"unrelated", "Search shall answer within 2 seconds.", "Backups shall finish within 5 hours."},
		{"unrelated", "用户可以修改头像", "用户可以修改密码"},
		{"unrelated", "", " "},
		{"unrelated", "1", "2"},
	} {
		if got := verdict(Find([]string{c.a, c.b})); got != c.want {
			t.Errorf("%q and %q: got %s, want %s", c.a, c.b, got, c.want)
		}
	}
}

func TestWordsThatOnlyLookLikeClaims(t *testing.T) {
	for _, text := range []string{"不同部门看到未来的排期", "无线网络非常稳定", "统一登录十分重要", "Store files in S3 over IPv6"} {
		if got := new(corpus).read(text).claim; got != (claim{}) {
			t.Errorf("%q has claim %+v", text, got)
		}
	}
}

func TestFamilyPutsTheNegationSecond(t *testing.T) {
	got := Find([]string{"Keep logs 1 day", "Keep logs 2 days", "Keep logs 2 days", "Never keep logs 1 day"})
	want := Matches{Duplicates: [][]int{{1, 2}}, Conflicts: []Conflict{{Rows: []int{0, 3, 1}, Number: true, Negation: true}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestOneTemplateGivesOneGroup(t *testing.T) {
	const n = 10000
	same, numbered := make([]string, n), make([]string, n)
	for i := range n {
		same[i], numbered[i] = "用户可以导出报表", fmt.Sprintf("The system shall keep record %d for audit.", i)
	}
	if m := Find(same); len(m.Duplicates) != 1 || len(m.Duplicates[0]) != n || m.Conflicts != nil {
		t.Errorf("identical rows: %d groups, %d conflicts", len(m.Duplicates), len(m.Conflicts))
	}
	if m := Find(numbered); len(m.Conflicts) != 1 || len(m.Conflicts[0].Rows) != n || m.Duplicates != nil {
		t.Errorf("numbered rows: %d groups, %d conflicts", len(m.Duplicates), len(m.Conflicts))
	}
}

// templated fills the five slots of one sentence from 200 words each.
func templated(n int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	texts := make([]string, n)
	for i := range texts {
		pick := func() int { return random.IntN(200) }
		texts[i] = fmt.Sprintf("As a role%d, I want to verb%d the kind%d item%d in the portal so that goal%d is met without delay.",
			pick(), pick(), pick(), pick(), pick())
	}
	return texts
}

func TestPlantedPairsAreFoundAmongTemplatedRows(t *testing.T) {
	const n, planted = 10000, 100
	texts := templated(n)
	for i := range planted {
		texts = append(texts, strings.Replace(texts[i], "portal", "web portal", 1))
	}
	m, found := Find(texts), 0
	for _, g := range m.Duplicates {
		if slices.Contains(g, g[0]+n) {
			found++
		}
	}
	if found < planted-2 || len(m.Duplicates) > planted+2 {
		t.Errorf("found %d of %d planted pairs in %d groups", found, planted, len(m.Duplicates))
	}
}

func TestDifferences(t *testing.T) {
	for _, c := range []struct{ text, other, want string }{
		{"Search must answer in 2 seconds.", "Search shall answer in 5 seconds.", "2 seconds"},
		{"Guests cannot see prices.", "Guests can see prices.", "cannot"},
		{"Allow 5 tries in 10 logins", "Allow 10 tries in 5 logins", "5|10"},
		{"用户不得用短信登录", "用户可以用邮箱登录", "不得|短信"},
		{"Export my file", "Export a file", "my"},
		{"same", "same", ""},
	} {
		var got []string
		for _, s := range Differences(c.text, c.other) {
			got = append(got, c.text[s.Start:s.End])
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%q against %q: got %q, want %q", c.text, c.other, got, c.want)
		}
	}
}

func FuzzTexts(f *testing.F) {
	f.Add("FR-1: 不得超过一百万次 1,000.5ms", "can't \xff１２ k-")
	f.Fuzz(func(t *testing.T, a, b string) {
		end := 0
		for _, s := range Differences(a, b) {
			if s.Start < end || s.End <= s.Start || s.End > len(a) {
				t.Fatalf("span %v after %d in %q", s, end, a)
			}
			end = s.End
		}
		m := Find([]string{a, b, a})
		if strings.TrimSpace(a) != "" && (len(m.Duplicates) != 1 || !slices.Contains(m.Duplicates[0], 2)) {
			t.Fatalf("%q does not match itself: %+v", a, m)
		}
	})
}

func BenchmarkFind(b *testing.B) {
	for _, n := range []int{10000, 100000} {
		texts := templated(n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				Find(texts)
			}
		})
	}
}
