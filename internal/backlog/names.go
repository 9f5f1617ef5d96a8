package backlog

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// OutputPrefix starts the name of every column that an output adds.
const OutputPrefix = "reqfuse_"

// role is what a column holds, going by its name.
type role int

const (
	roleUnknown   role = iota
	roleLevel          // one level of a feature tree
	roleTitle          // a short name for the requirement
	roleName           // a title, or else a person
	roleStatement      // the requirement itself
	roleBody           // its description
	roleRemark         // a description only where there is no better one
	roleID
	roleOther // people, dates, workflow: never text
	roleOurs  // added by an earlier run
)

func (r role) isText() bool { return r >= roleLevel && r <= roleRemark }

// usualNames are written as fold returns them, the likeliest first.
var usualNames = [...]string{
	roleLevel: `module submodule featuregroup featurearea 模块 子模块 功能模块 模块名称 子系统 功能分类 功能大类 模組`,
	roleTitle: `summary title subject headline requirementtitle requirementname storytitle storyname issuetitle
		taskname cardname featurename feature subfeature function 标题 概要 摘要 主题 需求标题 需求名称 研发需求名称
		用户需求名称 需求概述 任务名称 任务标题 事项标题 故事名称 用例名称 功能名称 功能点 功能项 子功能 功能 標題 需求名稱 功能名稱`,
	roleName: `name item task 名称 名稱`,
	roleStatement: `text prompt requirement requirements requirementtext reqtext requirementstatement statement
		userstory userstories story stories objecttext primarytext sentence idea ideas 需求 需求内容 需求文本 需求条目 需求项 用户故事
		用户需求 功能需求 业务需求 文本 想法 需求內容`,
	roleBody: `description body desc requirementdescription storydescription featuredescription issuedescription
		carddescription detaileddescription 描述 需求描述 需求说明 需求详情 需求详述 详细描述 详细说明 详细需求 功能描述 功能说明
		功能详述 功能要求 任务描述 问题描述 故事描述 用例描述 正文 需求說明 功能說明`,
	roleRemark: `content details detail reprosteps input message request 内容 说明 详情 要求 具体要求 內容 說明`,
	roleID: `ref issuekey key requirementid reqid storyid userstoryid workitemid identifier iid id number issueid issuenumber
		 reference reqno no # 问题关键字 事务密钥 需求编号 需求id 功能编号 用例编号 编号 标识 标识符 需求編號 編號 序号 序號`,
	roleOther: `type issuetype workitemtype status state priority labels label tags sprint project projectid projectkey
		created updated createdat updatedat date duedate url storypoints estimate resolution version category source
		acceptancecriteria rationale areapath iterationpath 类型 需求类型 问题类型 状态 优先级 标签 迭代 版本 日期 创建时间 更新时间
		来源 分类 验收标准 工作量 優先級 狀態`,
}

type usualName struct {
	role role
	rank int
}

var byName = func() map[string]usualName {
	m := make(map[string]usualName)
	for r, names := range usualNames {
		for rank, name := range strings.Fields(names) {
			m[name] = usualName{role(r), rank}
		}
	}
	return m
}()

var (
	// wrapping matches what trackers put before a field's name.
	wrapping = regexp.MustCompile(`^(?:custom field ?\(|自定义字段 ?\(|fields\.|system\.|microsoft\.vsts\.\w+\.)`)
	level    = regexp.MustCompile(`^(?:[一二三四五1-5][级級](?:功能|模块|模組|菜单|需求|分类|目录)?(?:点|名称|模块)?|(?:level|l)[1-5](?:feature|function|module)?)$`)
	// Azure DevOps spreads the titles of a tree query over these.
	numberedTitle = regexp.MustCompile(`^title\d$`)
	// Comments carry their authors' names, so they count as people.
	people = regexp.MustCompile(`assign|reporter|creator|author|owner|watcher|reviewer|request[eo]r|stakeholder|contact|` +
		`e?mail|phone|comment|participant|approver|(?:ed|ten)by$|(?:user|full|first|last|customer)name|[人者员]$|指派|姓名|邮箱|电话|联系|评论|由谁`)
)

// levelNumber ranks "二级功能" and "Level 2" as 2.
func levelNumber(name string) int {
	return 1 + slices.IndexFunc([]string{"1一", "2二", "3三", "4四", "5五"}, func(n string) bool { return strings.ContainsAny(name, n) })
}

// fold drops case, width, spacing and punctuation from a name.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if isAlphanumeric(r) || r == '#' {
			return unicode.ToLower(r)
		}
		return -1
	}, width.Fold.String(name))
}

func lookUp(name string) usualName {
	name = strings.ToLower(width.Fold.String(trim(name)))
	if strings.HasPrefix(name, OutputPrefix) {
		return usualName{role: roleOurs}
	}
	if len(name) > 80 {
		return usualName{}
	}
	name = wrapping.ReplaceAllString(name, "")
	// "需求描述(必填)" and "描述/Description" go by their first part.
	if end := strings.IndexAny(name, "(/\n["); end > 0 {
		name = name[:end]
	}
	name = fold(name)
	switch known, ok := byName[name]; {
	case ok && known.role == roleLevel:
		return usualName{role: roleLevel}
	case ok:
		return known
	case level.MatchString(name):
		return usualName{roleLevel, levelNumber(name)}
	case numberedTitle.MatchString(name):
		return byName["title"]
	case words(name) <= 3 && len(name) <= 24 && people.MatchString(name):
		return usualName{role: roleOther}
	}
	return usualName{}
}
