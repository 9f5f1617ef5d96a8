package main

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"iter"
	"math/rand/v2"

	"example.com/reqfuse/pkg/jobs"
)

const batch = "bench"

// A language is the parts that its requirements are made of.
type language struct{ forms, roles, actions, conditions []string }

var english = language{
	forms: []string{
		"The system shall let a %s %s %s, for up to %d records.",
		"As a %s, I want to %s %s, so that I can handle case %d without asking support.",
		"A %s should be able to %s %s. The page must be fast and user-friendly, and every change to account %d is written to the audit log.",
		"When a %s tries to %s %s, the service must respond within 2 seconds, even with %d sessions open.",
	},
	roles:      []string{"customer", "teacher", "clerk", "nurse", "driver", "moderator", "warehouse manager"},
	actions:    []string{"export the monthly report", "cancel an order", "reset a password", "share a document by link", "book a seat", "approve a refund", "search past messages"},
	conditions: []string{"from a phone", "while the network is down", "after signing in", "during peak hours", "if appropriate"},
}

var chinese = language{
	forms: []string{
		"系统应允许%[1]s%[3]s%[2]s，最多支持 %[4]d 条记录。",
		"作为%[1]s，我想%[3]s%[2]s，以便自行处理第 %[4]d 号工单。",
		"%[1]s%[3]s%[2]s时，页面应尽量快速、友好，账户 %[4]d 的所有修改必须写入审计日志。",
	},
	roles:      []string{"顾客", "教师", "店员", "护士", "司机", "管理员"},
	actions:    []string{"导出月度报表", "取消订单", "重置密码", "通过链接分享文档", "预订座位", "审批退款"},
	conditions: []string{"在手机上", "在断网期间", "在登录后", "在高峰时段"},
}

// text is the i-th requirement. No two are equal, and a third are Chinese.
func text(i int) string {
	random := rand.NewPCG(1, uint64(i))
	pick := func(from []string) string { return from[random.Uint64()%uint64(len(from))] }
	l := &english
	if i%3 == 2 {
		l = &chinese
	}
	return fmt.Sprintf(pick(l.forms), pick(l.roles), pick(l.actions), pick(l.conditions), i+2)
}

// id is the id that submit gives the i-th requirement.
func id(i int) string {
	sum := sha256.Sum256([]byte(jobs.Default + "\x00" + text(i)))
	return hex.EncodeToString(sum[:12])
}

// ids returns at most limit of the first n ids, evenly spread.
func ids(n, limit int) []string {
	all := make([]string, min(n, limit))
	for i := range all {
		all[i] = id(i * n / len(all))
	}
	return all
}

func job(i int) jobs.Job { return jobs.Job{ID: id(i), Batch: batch, Text: text(i)} }

// chunks yields the first n jobs a few at a time, so that the heap of the
// process that also plays the provider stays small.
func chunks(n int) iter.Seq[[]jobs.Job] {
	const size = 10_000
	return func(yield func([]jobs.Job) bool) {
		for from := 0; from < n; from += size {
			chunk := make([]jobs.Job, min(size, n-from))
			for i := range chunk {
				chunk[i] = job(from + i)
			}
			if !yield(chunk) {
				return
			}
		}
	}
}
