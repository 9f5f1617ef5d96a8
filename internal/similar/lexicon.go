package similar

import (
	"regexp"
	"strings"
	"sync"
)

// kind is the part that a token plays.
type kind uint8

const (
	word     kind = iota
	han           // one Chinese character
	number        // with its unit
	negation      // all count as the same
	filler        // does not change what is asked
	plain         // a Chinese word that only looks like a negation, a number or a filler
)

// maxPhrase is the length of the longest Chinese entry, in characters.
const maxPhrase = 3

type lexicon struct {
	kinds map[string]kind
	// units maps each spelling to the first of its kind.
	units map[string]string
	// values holds the English words and Chinese characters for numbers.
	values map[string]float64
	// label matches a list number or an id, such as "3.1" or "[FR-12]", that leads a text.
	label *regexp.Regexp
}

var words = sync.OnceValue(func() *lexicon {
	l := &lexicon{
		kinds: map[string]kind{}, units: map[string]string{}, values: map[string]float64{},
		label: regexp.MustCompile(`^(?:[\[(（【]?(?:[A-Z]+[-_]){1,3}\d[\d.]*[\])）】:：\s]|[(（]?\d+(?:[)）、]|\.\s)|\d+(?:\.\d+){2,}\s)`),
	}
	for k, list := range map[kind]string{
		filler: `a an the shall must should will would can could may be is are been being do does to of able
			i we want wants need needs like as so that it its their his her my our allow allows allowed
			permit permits permitted also please has have ability capability always
			的 地 了 应 应该 应当 须 必须 需 需要 要 可 可以 能 能够 会 允许 支持 一个 作为 我 希望 想 想要 以便 进行 请`,
		negation: `not no non never cannot none neither without unable forbidden prohibited disallow disallowed
			不 不得 不准 不许 不予 不用 不必 没 没有 未 无 无法 无需 无须 勿 禁止 严禁 非`,
		plain: `不同 不断 不仅 不但 不论 不管 不过 不久 不良 未来 无线 无论 无障碍 非常 除非 非法 响应 应用 对应
			相应 功能 性能 智能 需求 会员 会议 会话 请求 申请 邀请 地址 地图 本地 重要 摘要 要求 许可 统一 唯一 同一 十分`,
	} {
		for entry := range strings.FieldsSeq(list) {
			l.kinds[entry] = k
		}
	}
	for group := range strings.SplitSeq(`ms millisecond milliseconds 毫秒, s sec secs second seconds 秒 秒钟,
		min mins minute minutes 分钟, h hr hrs hour hours 小时 个小时, day days 天 日, week weeks 周,
		month months 月 个月, year years 年, % percent, kb, mb, gb, tb, am, pm, 次, 个, 条, 位, 人, 名, 元, 张, 页, 倍, 件, 份`, ",") {
		spellings := strings.Fields(group)
		for _, s := range spellings {
			l.units[s] = spellings[0]
		}
	}
	count := func(from, step float64, list string) {
		for i, name := range strings.Fields(list) {
			l.values[name] = from + float64(i)*step
		}
	}
	count(0, 1, `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
		fifteen sixteen seventeen eighteen nineteen`)
	count(20, 10, "twenty thirty forty fifty sixty seventy eighty ninety")
	count(0, 1, "零 一 二 三 四 五 六 七 八 九 十")
	for value, list := range map[float64]string{2: "两", 100: "hundred 百", 1e3: "thousand k 千", 1e4: "万", 1e6: "million", 1e8: "亿"} {
		count(value, 0, list)
	}
	return l
})

// stem drops the commonest English endings, so that "deletes", "deleted" and
// "deleting" meet "delete".
func stem(w string) string {
	const shortest = 3
	for _, ending := range [...]string{"ies", "ied", "ing", "es", "ed", "s", "e", "y"} {
		if root, ok := strings.CutSuffix(w, ending); ok && len(root) >= shortest && !strings.HasSuffix(w, "ss") {
			return root
		}
	}
	return w
}
