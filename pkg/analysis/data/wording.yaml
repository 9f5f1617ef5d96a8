# Words that the rules flag. docs/analysis.md describes the format.
wording:
  vague: |
    fast, faster, quick, quickly, rapid, rapidly, speedy, promptly, timely, swiftly, slow, slowly, soon, snappy
    easy, easily, easier, simple, simply, intuitive, intuitively, user friendly, friendly, convenient, conveniently
    effortless, effortlessly, seamless, seamlessly, smooth, smoothly, straightforward, self explanatory, ergonomic
    efficient, efficiently, effectively, cost effective, flexible, robust, reliable, reliably, scalable, performant
    adequate, adequately, sufficient, sufficiently, enough, appropriate, appropriately, suitable, suitably, proper
    properly, reasonable, reasonably, acceptable, satisfactory, significant, significantly, substantial, substantially
    good, better, best, nice, nicely, excellent, optimal, optimally, optimum, minimal, high quality, high performance
    state of the art, modern, attractive, appealing, beautiful, elegant, pleasant, professional looking, clearly
    meaningful, useful, sensible, understandable, comfortable, powerful, gracefully, safely, accurately
    approximately, roughly, almost, nearly, several, a few, a lot of, lots of, numerous, various, huge, very
    usually, normally, typically, generally, frequently, often, occasionally, regularly, periodically, too long
    large number of, large amount of, large amounts of, high availability, highly available, low latency
    快速 迅速 很快 较快 更快 够快 要快 尽快 及时 快捷 高效 高性能 高并发 高可用 低延迟 友好 易用 好用 易于 容易 简单 简洁 简便 方便
    便捷 轻松 直观 流畅 顺畅 美观 好看 漂亮 大方 人性化 灵活 稳定 可靠 健壮 强大 良好 较好 更好 最好 最佳 最优 优秀 合理 适当 适量
    合适 恰当 足够 充分 大量 海量 少量 若干 一些 很多 较多 较高 较低 较大 较小 较短 较长 大约 大概 大致 基本上 差不多 一般情况下
    通常 经常 偶尔 定期 不定期 明显 显著 各种 各类 无缝 完善的 丰富的 一定的 一段时间 长时间
  escape: |
    if possible, where possible, when possible, wherever possible, whenever possible, as far as possible, as possible
    as much as possible, as little as possible, as soon as possible, if necessary, when necessary, where necessary
    as necessary, if needed, as needed, when needed, if required, as appropriate, if appropriate, where appropriate
    when appropriate, if applicable, where applicable, as applicable, if practical, if practicable, where practical
    where practicable, if feasible, where feasible, to the extent possible, to the extent practical, best effort
    ideally, preferably, possibly, probably, maybe, perhaps, if time permits, should try to, shall try to, nice to have
    尽量 尽可能 尽力 必要时 如有必要 如有需要 如有可能 如果可能 如果可以 若可能 可能的话 有条件时 条件允许 情况允许 视情况 视需要
    酌情 原则上 适当时 适时 适用时 力求 争取 最好能 也许 或许
  open_list: |
    etc, et cetera, and so on, and so forth, and the like, and more, and others, among others, not limited to
    not be limited to, or similar, or the like
    等 等等 诸如此类 之类 不限于 及其他 以及其他 及其它
  placeholder: |
    tbd, tbc, tba, tbs, tbr, t.b.d, fixme, xxx, ???, to be determined, to be decided, yet to be defined
    yet to be confirmed, yet to be specified, yet to be agreed, is to be confirmed, is to be defined, lorem ipsum, todo:
    待定 待确定 待补充 待讨论 待完善 待明确 暂定 尚未确定 另行确定 另行规定 后续补充 后续确定 ？？？
  # Qualities that mean nothing without a number.
  measurable: |
    fast, quick, quickly, rapidly, promptly, timely, response time, response times, load time, loading time, latency
    throughput, uptime, downtime, high availability, highly available, high performance, good performance, low latency
    scalable, concurrent users, simultaneous users, heavy load, peak load, recovery time, performant, reliable
    快速 迅速 很快 要快 够快 响应时间 响应速度 加载速度 吞吐量 并发 高并发 高性能 高可用 低延迟 可用率 恢复时间 流畅
  pronoun: |
    it, they, this, these, those, he, she, them
    它 它们 他 他们 其 这 这些
  # Phrases that hold a flagged word and are harmless.
  allowed: |
    fast forward, fast food, quick view, quick search, quick start, best seller, best sellers, best selling, best practice
    simple mail, simple object, simple network, acceptable use, significant digits, significant bit, how often
    and more than
    等待 等级 等于 等候 等同 等价 等效 等额 等比 等号 等到 等值 等长 等高 等分 相等 平等 同等 高等 中等 初等 幂等 对等 均等 不等 稍等
    一等 二等 三等 头等 优等 快捷键 快捷方式 快捷支付 方便面 定期存款 稳定版 稳定排序 好友 并发送 并发布 并发出 并发起 并发放 最大量
