package pool

import (
	"fmt"
	"strings"

	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/jobs"
)

// phrase is one sentence in both languages.
type phrase struct{ en, zh string }

func (p phrase) in(lang analysis.Lang) string {
	if lang == analysis.Chinese {
		return p.zh
	}
	return p.en
}

// causes gives each reason's cause, without its full stop, and what to do if time will not cure it.
var causes = map[jobs.Reason]struct{ cause, remedy phrase }{
	jobs.ReasonBreakerOpen:      {cause: phrase{"The model is out of service", "模型暂时不可用"}},
	jobs.ReasonRetriesExhausted: {cause: phrase{"Every try failed", "多次尝试均未成功"}},
	jobs.ReasonTimeout:          {cause: phrase{"The model did not answer in time", "模型未在限定时间内回答"}},
	jobs.ReasonOverloaded:       {cause: phrase{"The service is overloaded", "服务当前负载过高"}},
	jobs.ReasonBudget:           {cause: phrase{"The model's daily spending cap is reached", "已达到该模型的每日费用上限"}},
	jobs.ReasonTooLong: {
		phrase{"The requirement is too long for the model", "需求文本超出了模型的长度限制"},
		phrase{"Split it into shorter ones.", "请拆分成更短的需求后再提交。"},
	},
	jobs.ReasonRefused: {
		phrase{"The provider refused this content", "服务商拒绝处理该内容"},
		phrase{"Reword it, or use another model.", "请修改措辞或改用其他模型。"},
	},
	jobs.ReasonRejected: {
		phrase{"The provider rejected the request", "服务商驳回了该请求"},
		phrase{"Check the model's settings and the job's temperature and max_tokens.", "请检查模型配置以及任务的 temperature 和 max_tokens。"},
	},
	jobs.ReasonNoModel: {
		phrase{"No model is configured", "尚未配置模型"},
		phrase{"Configure a model for the full analysis.", "配置模型后可获得完整分析。"},
	},
	jobs.ReasonCancelled: {
		phrase{"The batch was cancelled", "该批次已被取消"},
		phrase{"Submit the job with redo to run it.", "如需继续，请带上 redo 重新提交。"},
	},
	jobs.ReasonBadJob: {
		phrase{"The job is not valid", "任务格式有误"},
		phrase{"Correct it and submit it again.", "请修正后重新提交。"},
	},
	jobs.ReasonIDConflict: {
		phrase{"This id is already used in the batch for another text or model", "该 id 在本批次中已用于其他文本或模型"},
		phrase{"Use a new id.", "请换用新的 id。"},
	},
}

var substitutes = map[jobs.Tier]phrase{
	jobs.TierCache:    {"This is an earlier answer to the same text.", "这是此前对相同文本的分析结果。"},
	jobs.TierBackup:   {"A backup model answered.", "本结果由备用模型给出。"},
	jobs.TierTemplate: {"This is a simplified analysis from offline rules.", "这是由离线规则生成的简化分析。"},
}

var (
	withDetail = phrase{"%s (%s).", "%s（%s）。"}
	plain      = phrase{"%s.", "%s。"}
	partly     = phrase{"Some steps were answered by a substitute; see steps.", "部分步骤由替代方案完成，详见 steps。"}
	promise    = phrase{"The full analysis will follow when the model answers again.", "模型恢复后将自动补发完整分析。"}
	tryAgain   = phrase{"Try again later, in about %d s.", "请稍后重试（约 %d 秒后）。"}
	redoLater  = phrase{"For the model's own answer, submit it again later with redo.", "如需该模型的分析，请稍后带上 redo 重新提交。"}
)

// message says what happened, what the reader has instead, and what to do next.
func message(lang analysis.Lang, r *jobs.Result, detail string) string {
	known := causes[r.Reason]
	parts := []string{fmt.Sprintf(plain.in(lang), known.cause.in(lang))}
	if detail != "" {
		parts[0] = fmt.Sprintf(withDetail.in(lang), known.cause.in(lang), detail)
	}
	if substitute, ok := substitutes[r.Tier]; ok {
		if len(r.Steps) > 0 {
			substitute = partly
		}
		parts = append(parts, substitute.in(lang))
	}
	switch {
	case r.Provisional:
		parts = append(parts, promise.in(lang))
	case r.RetryAfterS > 0:
		parts = append(parts, fmt.Sprintf(tryAgain.in(lang), r.RetryAfterS))
	case r.Reason.Passing():
		parts = append(parts, redoLater.in(lang))
	default:
		parts = append(parts, known.remedy.in(lang))
	}
	return strings.Join(parts, phrase{" ", ""}.in(lang))
}
