# The words that give a sentence its shape. English roles, products and verbs also match with -s.
grammar:
  must: |
    shall, must, should, shall not, must not, should not, shouldn't, mustn't, has to, needs to, is required to
    are required to, ought to, should try to, shall try to
    应 应当 应该 必须 须 务必 不得 不应 不应该 禁止 严禁 不允许 需
  may: |
    can, may, will, could, would, cannot, can't, can not, may not, will not, won't, need to, have to, is able to, is expected to, are expected to
    are able to, is to, are to
    可 可以 能 能够 需要 要 要求 不能 不可 不可以 不要 即可 就能 只能 才能 才可 仅可
  not: |
    not, never, don't, do not, doesn't, does not, shall not, must not, should not, shouldn't, mustn't, cannot, can't
    can not, may not, will not, won't
    不得 不应 不应该 禁止 严禁 不允许 不能 不可 不可以 不要 不想 不希望 不支持 不需要 无需 无法 不会
  be: be, is, are, was, were, been, being, 是
  lead_in: |
    able to, be able to, am able to, be allowed to, be permitted to, be possible to, be capable of, have the ability to
    have the option to, have the possibility to, have the capability to, have a way to, the ability to, the option to
    the ability, the possibility to, the capability to, a way to, provide the ability to, provide the capability to
    provide functionality to, provide a way to, provide a means to, provide means to, provide a facility to, provide the means to, provide the option to
    be capable to, have the capability of, have the option of, be given the option to, be expected to, offer the option to, offer the option of
    give the option to, provide an option to, offer the possibility to, provide the possibility to, allow the ability to, automatically
    offer the ability to, support the ability to, also, then, just, really, still, always, please
    也 还 都 均 则 就 将会 同时 并且 请 随时 随时随地 具有 具备 拥有 实现 用于 用来 主要 专门 进行 你 您 另有 还有 此外 另外
  enable: |
    be possible for, allow, allows, enable, enables, let, lets, permit, permits, help, helps, with, featuring, including
    允许 支持 提供 让 帮助 帮 包括 包含 带有 面向 针对
  to: to
  preposition: |
    to, of, in, on, at, by, for, from, with, without, within, into, onto, about, across, through, via, per, between
    among, over, under, against, as, than, using, including, based on, according to, such as, along with, during
    upon, regarding, towards, around, like, related to, associated with, instead of, rather than, inside, outside
    在 按 按照 根据 通过 对 向 从 把 将 给 为
  determiner: the, all, any, each, every, my, our, their, his, her, its, your, this, these, those, some, no, both, other, another, which, 该 本 所有 每个
  indefinite: a, an, 一个 一款 一套 一种 一名 一位 一家 个 款
  and: [and, or, and/or, as well as, but, "&", 和, 与, 及, 以及, 或, 或者, 并, 且, 、]
  clause: that, which, who, whose, whom, where, how, what, why, whether, because, since, as long as
  condition: |
    when, whenever, if, while, once, after, before, unless, until, in case, in the event, as soon as, upon, during
    当 每当 如果 若 假如 一旦
  # Chinese words that close a condition.
  when: 时 的时候 后 之后 以后 前 之前 期间 情况下 过程中
  of: of, 的
  only: only, 只有 仅 仅限 仅允许 只允许
  as: as, 作为 身为
  speaker: i, we, i'd, we'd, i'm, we're, let's, 我 我们 咱们 本人 帮我 我司
  wish: want, wants, wanted, wanna, would like, like, love, need, needs, wish, expect, require, plan, 想 想要 希望 需要 要 打算 计划 准备 期望
  benefit: so that, so, in order to, in order that, because, 以便 以便于 从而 为了 这样 以免 便于
  build: build, building, make, create, develop, developing, design, launch, write, 做 开发 搭建 设计 打造 构建 建设 制作 建 搞 弄 写 研发
  number: one, two, three, four, five, six, seven, eight, nine, ten, twelve, fifteen, twenty, thirty, sixty, hundred, thousand, million, 一秒 两秒 三秒 五秒 十秒 一万 十万 百万 千万 一千
  participle: sent, shown, kept, made, given, written, built, done, held, set, taken, seen, hidden, chosen, paid, found, drawn
    displayed, indicated, presented, listed, printed, notified, informed, alerted, prompted, asked, redirected, calculated
    computed, generated, created, added, entered, selected, assigned, sorted, filtered, marked, flagged, highlighted, emailed
    forwarded, transmitted, received, triggered, cancelled, canceled, rejected, approved, submitted, exported, imported, reported
  product: |
    app, application, system, platform, tool, website, site, web site, portal, service, software, product, game, bot
    chatbot, marketplace, extension, plugin, tracker, planner, network, shop, crm, erp, saas, assistant, solution, forum, blog
    online store, dashboard, document editor, text editor, code editor, photo editor, video editor, task manager
    password manager, file manager, music player, video player, search engine
    系统 平台 软件 应用 应用程序 工具 网站 小程序 程序 客户端 产品 游戏 手游 网游 助手 商城 社区 论坛 插件 机器人 神器 门户 网店 播放器
    浏览器 编辑器 输入法 阅读器 博客 东西
  # Parts of a product. After a role, they show that the role is only their subject.
  feature: |
    feature, features, page, pages, screen, button, menu, interface, data, database, server, api, account, accounts
    information, profile, profiles, details, name, names, id, password, module, field, form, mode, theme, settings
    功能 页面 界面 按钮 菜单 接口 数据 数据库 服务器 账号 账户 信息 资料 模块 密码 列表 权限 体验 管理 模式 画像 等级 邮箱 电话 名单 数量
  role: |
    user, end user, customer, client, admin, administrator, operator, manager, supervisor, employee, staff, member
    owner, visitor, guest, buyer, seller, shopper, merchant, vendor, supplier, student, teacher, instructor, learner
    tutor, parent, patient, doctor, nurse, physician, clinician, pharmacist, driver, passenger, rider, traveler, traveller
    player, developer, engineer, tester, analyst, designer, editor, author, reader, reviewer, moderator, publisher
    subscriber, viewer, researcher, librarian, patron, agent, clerk, cashier, accountant, auditor, officer, technician
    dispatcher, pilot, inspector, coordinator, organizer, organiser, participant, attendee, applicant, candidate
    recruiter, tenant, landlord, resident, citizen, volunteer, donor, coach, personnel, people, person, worker, caller
    representative, stakeholder, maintainer, contributor, courier, investor, trader, borrower, realtor, adjuster
    estimator, approver, requester, freelancer, kid, children, family, friend, team, consumer, receptionist, farmer
    用户 普通用户 注册用户 新用户 管理员 系统管理员 超级管理员 客户 顾客 消费者 买家 卖家 商家 商户 店主 店长 会员 游客 访客 学生 大学生
    中学生 小学生 中小学生 考生 学员 老师 教师 家长 孩子 儿童 老人 老年人 年轻人 上班族 患者 病人 医生 护士 药师 司机 乘客 车主 旅客 骑手
    快递员 玩家 员工 经理 主管 领导 负责人 操作员 审核员 审批人 申请人 客服 运营人员 运维人员 开发人员 开发者 测试人员 财务人员 销售人员
    工作人员 管理人员 技术人员 业务员 收银员 设计师 工程师 分析师 产品经理 项目经理 作者 读者 主播 观众 创作者 投资者 求职者 房东 租客
    业主 居民 市民 志愿者 供应商 教练 团队 中小企业 宝妈 孕妇 农户 采购人员 审核人员
    维护人员 医护人员 研究人员 人事专员 仓管员 采购员 配送员 调度员 驾驶员
  verb: |
    accept, access, activate, add, adjust, alert, analyse, analyze, annotate, append, apply, approve, archive, arrange
    ask, assign, associate, attach, book, browse, buy, calculate, call, cancel, capture, categorize, change, chat, check
    choose, classify, clear, click, close, collect, combine, command, comment, compare, compile, compute, configure
    confirm, consist, contain, convert, copy, count, create, deactivate, define, delete, deliver, deposit, detect
    determine, disable, discover, display, distribute, download, drag, draw, edit, email, enrol, enroll, enter, estimate
    execute, export, extract, fetch, fill, filter, find, flag, follow, forward, generate, get, give, group, hide
    highlight, identify, import, include, indicate, inform, initiate, input, insert, invite, issue, join, keep track, label
    link, list, locate, lock, log, log in, log out, login, logout, look up, manage, map, mark, measure, merge, modify
    monitor, move, navigate, notify, offer, open, order, organise, organize, pause, pay, pick, place, plan, play, plot
    post, present, preview, print, produce, prompt, publish, purchase, query, rank, rate, read, receive, recommend
    record, redirect, refund, register, reject, remind, remove, rename, rent, reorder, replace, reply, report, request
    reserve, reset, resume, retrieve, return, review, save, scan, schedule, search, see, select, sell, send, set, set up, share
    show, sign, sign in, sign up, sort, specify, split, start, stop, store, submit, subscribe, suggest, swap, switch, sync
    synchronize, tag, track, transfer, transform, translate, transmit, trigger, undo, unlock, unsubscribe, update
    upload, validate, verify, view, visualize, vote, warn, watch, withdraw, write
    acknowledge, allocate, announce, broadcast, charge, decide, dial, escalate, establish, inspect
    sent, shown, displayed, indicated, presented, listed, printed, notified, informed, alerted, prompted, asked, redirected
    calculated, computed, generated, created, added, entered, selected, assigned, sorted, filtered, marked, flagged, highlighted
    emailed, forwarded, transmitted, received, triggered, cancelled, canceled, rejected, approved, submitted, exported, imported, reported
    abort, acquire, aggregate, answer, arm, bid, bill, block, bookmark, borrow, calibrate, chart, checkout, clone, compose, contact
    deduct, derive, disconnect, discard, dismiss, dispatch, dispense, donate, drop, duplicate, enqueue, evaluate, exit, expand, grade
    increment, ingest, initialise, initialize, launch, lend, mute, output, parse, paste, postpone, predict, propose, provision, put
    reassign, recalculate, redeem, relay, renew, reschedule, resend, resize, rotate, route, sample, score, signal, skip, summarise
    summarize, supervise, suspend, tell, toggle, turn off, turn on, unblock, unlink, zoom
    obtain, override, populate, raise, release, reopen, resolve, retry, route, setup, supply, terminate
    登录 注册 退出 注销 添加 新增 新建 创建 删除 移除 修改 编辑 更新 查看 查询 查找 搜索 检索 浏览 筛选 过滤 排序 导入 导出 上传 下载
    保存 存储 提交 发布 发送 接收 推送 通知 提醒 显示 展示 生成 打印 统计 计算 分析 记录 管理 配置 设置 选择 输入 填写 录入 审核 审批
    分配 授予 绑定 解绑 关联 合并 拆分 复制 移动到 标记 收藏 点赞 评论 评价 分享 转发 关注 订阅 邀请 加入 聊天 购买 下单 支付 付款 退款
    预约 预订 取消 确认 申请 报名 签到 打卡 播放 录制 拍摄 扫描 扫码 识别 翻译 转换 同步 监控 跟踪 追踪 定位 导航 推荐 匹配 预览 切换
    启用 禁用 停用 重置 找回 校验 验证 采集 抓取 抽取 提取 解析 标注 绘制 汇总 对比 归档 撤销 撤回 返回 跳转 打开 关闭 控制 调用 执行
    触发 转账 充值 提现 记账 结算 批改 布置 挂号 咨询 投诉 举报 反馈 回复 投票 兑换 领取 调整 更换 获取 读取 保留 区分 提示 拒绝
    预测 预报 预警 报警 监测 检测 测量 估算 测算 规划 播报 解答 答疑 讲解 练习 测评 评测 批注 剪辑 裁剪 压缩 解压 备份 清理 拦截 加速 调节
    自定义 定制 回放 回看 收听 观看 阅读 缴费 办理 核算 核销 盘点 对账 报销 开单 还款 理赔 选座 改签 比价 问诊 升级 共享 合成 朗读 纠错
  # Verbs that say how a product is, not what it does.
  state: |
    have, use, support, ensure, meet, operate, run, work, function, utilize, utilise, comply, conform, adhere, remain
    handle, protect, prevent, achieve, perform, require, look, feel, appear, fit, accommodate, employ, guarantee, learn
    understand, complete, accomplish, scale, cope, withstand, survive, tolerate, recover, interface, integrate, interoperate
    supporting, handling, processing, running, operating, working, storing, serving, scaling, recovering, process, respond, load
  # Sales talk, which shows that a text is a store listing and that a phrase of it is no function.
  pitch: |
    你 您 我们 咱 ta 亲们 小伙伴 最 超 更 就 都 也 太 啦 吧 哦 呀 吗 呢 哟 啊 了 什么 怎么 哪 还在 不再 再也 从此 让 尽在 尽享 畅享 畅玩 享受
    海量 百万 千万 亿万 全网 全新 独家 精彩 精美 极致 完美 顶级 一流 领先 首选 必备 神器 专业 权威 贴心 省心 放心 安心 无忧 轻松 惊喜 好帮手
    一目了然 一网打尽 应有尽有 一手掌握 一站式 搞定 不停 不断 多多 告别 快来 赶快 等你 致力于 倾力 荣获 旗下 信赖 打造 官方 欢迎 感谢 福利
    免费领 立领 豪华 炫酷 震撼 火爆 与众不同 随心 天天 值得 专为 需谨慎 有风险 齐全 满满 简介 特色 特点 亮点 介绍 主要功能 核心功能
  # What opens the small print of a store listing: contacts, billing terms and release notes.
  aside: |
    联系我们 联系方式 联系邮箱 联系电话 客服电话 客服热线 客服邮箱 客服微信 客服qq 服务热线 反馈邮箱 官方邮箱 官方网站 官网 官方微博 新浪微博
    腾讯微博 官方微信 官方公众号 微信公众号： 微信公众号: 公众号： 官方论坛 官方贴吧 官方qq qq群 交流群 玩家群 用户群： 商务合作 关注我们
    如果您 意见反馈 如有问题 如有疑问 如有任何 有任何问题 遇到问题 五星好评 温馨提示 免责声明 隐私政策 隐私协议 用户协议 服务协议 会员协议 使用条款
    自动续费说明 自动续订 连续包月 连续包年 连续包季 订阅周期 订阅价格 确认购买 itunes 更新内容 更新日志 更新说明 本次更新 新版本： 修复了 修复已知 修复若干 优化了
  # Words that merely hold one of the above.
  plain: |
    user interface, user interfaces, user experience, user guide, user manual, operating system, as a result, as a minimum
    as per, as of, so far, at least, at most, up to, more than, less than, make sure, client side, at once
    响应 对应 相应 适应 供应 反应 效应 感应 应急 应答 应聘 应收 应付 应对 应届 应试 应有尽有 需求 所需 按需 刚需 供需 必需 须知 无须 只需 仅需 急需
    可能 许可 认可 可用 可用性 可视化 可见 可选 可爱 可信 可读 可维护 可扩展 可移植 可追溯 性能 智能 能力 技能 节能 能源 能量 万能 全能 职能
    重要 必要 摘要 概要 只要 要素 要点 纪要 简要 思想 理想 梦想 联想 想法 时间 时长 时段 时区 时效 时代 时尚 时刻 实时 小时 定时 临时 即时
    超时 耗时 限时 课时 平时 按时 准时 工时 计时 暂时 后台 后端 后续 后期 最后 然后 售后 前后 课后 先后 前端 前台 当前 目前 提前 前往 当天 当日
    当季 当晚 当场 当下 当然 当年 当地 当月 相当 当作 个人 个性 个性化 个数 整个 各个 多个 单个 这个 那个 两个 三个 几个 逐个 贷款 存款 借款 还款 收款 条款 款式 爆款 新款
    在线 存在 现在 正在 所在 潜在 对象 对话 对接 对手 对战 对账 绝对 核对 派对 配对 方向 向导 行为 成为 为主 为准 参与 涉及 普及 及格 目的 的士
    用户名 操作系统 是否 但是 或是 总是 建议 建立 建筑 建材 写作 写字 听写 做饭 做题 搞笑 本地 版本 文本 成本 基本 脚本 日本 绘本 副本 课本
    最近 最新 最终 最低 最高 最大 最小 最多 最少 超市 超级 超过 超速 超限 超支 超出 变更 更多 更改 了解 贴吧 酒吧 迷你 太阳 判断 诊断 断网
    工作者 按键 按月 还原 归还 首都 都市 规则 原则 否则 平均 成就 就业 就诊 就医 请求 请假 不仅 其他 其它 其中 尤其 并行 自我 转让 和谐 将军 麻将
