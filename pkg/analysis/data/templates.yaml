# What products of each domain usually have. An idea is offered what it does not mention.
domains:
  tool:
    roles: 个人用户 团队成员 管理员, individual user, team member, administrator
    functions: |
      搜索与整理 导入导出 多设备同步 撤销与恢复
      search and organise, import and export, sync across devices, undo and restore
    questions:
      - 用户现在用什么完成这件事，最不满意的是哪一点？
      - 需要支持哪些平台，是否要能离线使用？
      - 数据存在本地还是云端？
      - What do people use for this today, and what is worst about it?
      - Which platforms are needed, and must it work offline?
      - Is data kept on the device or in the cloud?
  ecommerce:
    roles: 买家 卖家 平台运营, buyer, seller, platform operator
    functions: |
      商品搜索与详情 购物车与下单 在线支付 订单与物流跟踪 退款与售后 评价
      product search, cart and checkout, online payment, order tracking, returns and refunds, reviews
    questions:
      - 是自营还是第三方商家入驻，平台如何收费？
      - 支持哪些支付和配送方式？
      - 缺货、退款和纠纷由谁处理？
      - Do you sell your own goods or host other sellers, and how do you earn?
      - Which payment and delivery methods are needed?
      - Who handles stock-outs, refunds and disputes?
  social:
    roles: 普通用户 社区管理员 内容审核员, member, community manager, moderator
    functions: |
      个人主页 关注与好友 发布动态 私信 举报与拉黑 隐私设置
      profiles, follow and friend, posts, direct messages, report and block, privacy settings
    questions:
      - 第一批用户是谁，他们如何找到彼此？
      - 是否要求实名，哪些资料对陌生人可见？
      - 骚扰和违规内容如何发现和处理？
      - Who are the first users, and how do they find each other?
      - Are real names required, and what can strangers see?
      - How are harassment and banned content found and handled?
  content:
    roles: 读者或观众 创作者 编辑与审核员, reader or viewer, creator, editor
    functions: |
      分类浏览与搜索 个性化推荐 收藏与历史记录 离线缓存 内容发布与审核
      browse and search, recommendations, favourites and history, offline download, publishing and moderation
    questions:
      - 内容从哪里来，版权如何取得？
      - 靠广告、会员还是单独付费？
      - 内容是先审后发还是先发后审？
      - Where does the content come from, and who holds the rights?
      - Is it paid for by advertising, subscription or purchase?
      - Is content reviewed before or after it goes live?
  education:
    roles: 学生 教师 家长, student, teacher, parent
    functions: |
      课程与学习计划 练习与测验 作业批改 错题回顾 学习进度报告
      courses and study plans, exercises and quizzes, marking and feedback, progress reports
    questions:
      - 面向哪个年龄段和哪些科目？
      - 课程和题目由谁提供，如何衡量学习效果？
      - 是否涉及未成年人，如何取得监护人同意？
      - Which ages and subjects is it for?
      - Who supplies the material, and how is learning measured?
      - Are minors involved, and how is a guardian's consent obtained?
  finance:
    roles: 个人客户 风控人员 财务与合规人员, customer, risk analyst, compliance officer
    functions: |
      实名认证 账户与交易明细 对账 限额与风险提醒 操作审计
      identity verification, balances and transaction history, reconciliation, limits and fraud alerts, audit trail
    questions:
      - 是否经手用户资金，需要哪些牌照？
      - 对接哪些银行、支付或行情数据源？
      - 交易失败或重复时如何保证账目一致？
      - Does it hold or move money, and which licences does that need?
      - Which banks, payment providers or data feeds does it connect to?
      - How do the books stay right when a transaction fails or repeats?
  health:
    roles: 患者或使用者 医生或健康顾问 家属, patient, clinician or coach, carer
    functions: |
      健康档案 指标记录与趋势 提醒 异常预警 数据授权与导出
      health record, measurements and trends, reminders, alerts on abnormal values, consent and data export
    questions:
      - 是否提供诊断或用药建议，需要哪些资质？
      - 健康数据谁可以看，保存多久？
      - 出现紧急情况时如何处理？
      - Does it give medical advice, and which approvals does that need?
      - Who may see health data, and how long is it kept?
      - What happens in an emergency?
  travel:
    roles: 旅客或乘客 服务提供方 客服, traveller, service provider, support agent
    functions: |
      按时间地点搜索 预订与支付 行程管理 退改与取消 地图与变动提醒
      search by place and date, booking and payment, itinerary, changes and cancellation, maps and delay alerts
    questions:
      - 覆盖哪些城市或地区，价格和余量数据从哪里来？
      - 取消、延误和超售如何处理？
      - 没有网络时哪些功能必须可用？
      - Which regions are covered, and where do prices and availability come from?
      - How are cancellations, delays and overbooking handled?
      - What must work without a connection?
  enterprise:
    roles: 员工 部门主管 系统管理员, employee, manager, system administrator
    functions: |
      组织与权限管理 审批流程 统计报表 批量导入导出 操作日志 单点登录
      roles and permissions, approval workflow, reports, bulk import and export, audit log, single sign-on
    questions:
      - 现在的流程是怎样的，哪一步最费时？
      - 需要对接哪些现有系统，旧数据是否迁移？
      - 有多少人使用，部署在云端还是内网？
      - How does the process run today, and which step costs most?
      - Which existing systems must it connect to, and is old data migrated?
      - How many people will use it, and is it hosted or on premises?
  game:
    roles: 玩家 游戏策划 运营人员, player, game designer, live operations
    functions: |
      新手引导 关卡与成长 存档 排行榜与成就 防作弊
      tutorial, levels and progression, saved games, leaderboards and achievements, cheat prevention
    questions:
      - 核心玩法是什么，一局多长时间？
      - 单机还是联网，在哪些平台发布？
      - 如何收费，是否需要未成年人防沉迷？
      - What is the core loop, and how long is a session?
      - Is it single-player or online, and on which platforms?
      - How does it earn, and what limits apply to minors?
  iot:
    roles: 设备使用者 安装维护人员 平台管理员, device owner, installer, fleet operator
    functions: |
      设备配网与绑定 状态监控 远程控制 异常告警 固件升级
      device pairing, status monitoring, remote control, alerts, firmware updates
    questions:
      - 接入哪些设备和协议，数量多少，多久上报一次？
      - 断网或断电时设备如何工作？
      - 如何防止他人控制设备？
      - Which devices and protocols, how many, and how often do they report?
      - What does a device do without network or power?
      - What stops a stranger from controlling a device?
  other: &general
    roles: 使用者 管理员, end user, administrator
    functions: 注册与登录 查询与筛选 消息通知 后台管理, sign-up and login, search and filters, notifications, administration
    questions:
      - 谁是主要用户，他们现在如何解决这个问题？
      - 第一个版本必须有哪三项功能？
      - 用什么指标判断产品成功？
      - Who are the main users, and how do they manage today?
      - Which three functions must the first version have?
      - What figure would show that it works?
  unknown: *general

# Topics cut across domains. A statement or story gets a topic's first question.
topics:
  collaboration:
    strong: 协作 协同编辑 多人编辑 共同编辑 在线文档, collaborative, collaboration, collaborate, co editing, shared document
    roles: 所有者 编辑者 只读访客, owner, editor, read-only guest
    functions: |
      实时同步编辑 版本历史与恢复 评论与提及 分享链接与权限
      live co-editing, version history, comments and mentions, share links and permissions
    questions:
      - 两人同时修改同一处时，以谁的为准？
      - 同一份内容最多有多少人同时编辑？
      - 权限分几级，能否分享给团队以外的人？
      - What happens when two people change the same thing at once?
      - How many people may edit one item at the same time?
      - Which access levels exist, and can outsiders be invited?
  booking:
    strong: 预约 预订 挂号 订座, booking, reservation, appointment, book a, reserve a
    functions: 可约时段查询 改期与取消 到期提醒, free-slot search, reschedule and cancel, reminders
    questions:
      - 两人同时预约最后一个名额时如何处理？
      - 最晚何时可以取消，爽约如何处理？
      - What happens when two people take the last slot at once?
      - How late can one cancel, and what follows a no-show?
  resale:
    strong: 二手 闲置, second hand, secondhand, used books, used goods, resell
    functions: 发布闲置 议价沟通 担保交易 信用评价, list an item, offers and chat, escrow payment, seller ratings
    questions:
      - 当面交易还是邮寄，货不对板时如何处理？
      - Are goods handed over or shipped, and what if they are not as described?
  delivery:
    strong: 外卖 配送 跑腿 骑手, food delivery, courier, home delivery
    roles: 顾客 商家 配送员, customer, merchant, courier
    functions: 派单与接单 配送位置跟踪 预计送达时间, dispatch, live tracking, delivery estimate
    questions:
      - 配送范围和时效是多少，超时或无人接单时如何处理？
      - What area and time are promised, and what if no courier accepts?
  payment:
    strong: 支付 付款 退款 充值, pay, payment, refund, checkout
    functions: 支付结果通知 退款与对账, receipts, refunds and reconciliation
    questions:
      - 支付失败、超时或重复扣款时如何处理？
      - What happens when a payment fails, times out or is made twice?
  bookkeeping:
    strong: 记账 账本, expense tracker, track expenses, track spending, budgeting, track their spending, track their expenses
    roles: 个人用户 家庭成员, individual user, household member
    functions: |
      收支分类 预算与超支提醒 月度报表 账单导入 周期账单
      categories, budgets and overspend alerts, monthly reports, statement import, recurring entries
    questions:
      - 账目靠手工录入还是自动导入，是否需要多人共用账本？
      - Are entries typed or imported, and can a ledger be shared?
  chat:
    strong: 聊天 私信 即时通讯, chat, messaging, direct message
    functions: 离线消息 已读状态 消息撤回, offline delivery, read receipts, message deletion
    questions:
      - 消息保存多久，对方不在线时如何送达？
      - How long are messages kept, and how do they reach someone who is offline?
  assistant:
    strong: 人工智能 大模型 ai 智能问答 智能客服, artificial intelligence, machine learning, chatbot, llm
    functions: 结果反馈与纠正 转人工处理, feedback on answers, hand-over to a person
    questions:
      - 模型出错时如何发现和纠正，可接受的错误率是多少？
      - 用户数据能否发送给第三方模型？
      - How is a wrong answer caught, and what error rate is acceptable?
      - May users' data be sent to a third-party model?
  login:
    strong: 登录 找回密码 重置密码, log in, login, sign in, sign up, reset password, reset their password, reset my password
    questions:
      - 如何验证身份，连续失败多次后如何处理？
      - How is identity proved, and what happens after repeated failures?
  deletion:
    strong: 删除 移除, delete, erase, purge
    questions:
      - 删除后能否恢复，关联数据如何处理？
      - Can a deletion be undone, and what happens to data that depends on it?
  notification:
    strong: 通知 推送 提醒, notify, notification, remind, reminder, alert
    questions:
      - 通过什么渠道、在多长时间内送达，用户能否关闭？
      - By which channel and how soon, and can the recipient turn it off?
  search:
    strong: 搜索 检索 筛选, search, filter
    questions:
      - 可按哪些字段查找，结果如何排序，没有结果时显示什么？
      - Which fields are searched, how are results ordered, and what shows when there are none?
  upload:
    strong: 上传 导入, upload, import
    questions:
      - 支持哪些格式、最大多大，内容有误时如何处理？
      - Which formats and sizes are accepted, and what happens to invalid content?
  export:
    strong: 导出 下载, export, download
    questions:
      - 包含哪些内容、什么格式，谁有权获取？
      - What does the file hold, in which format, and who may get it?
