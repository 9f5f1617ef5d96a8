# Cues for each domain. The longest phrase at a place wins, so 视频会议 is not also 视频.
domains:
  tool:
    strong: |
      在线文档 文档编辑 文档工具 笔记 便签 备忘录 记事本 待办 日程 日历 万年历 闹钟 番茄钟 计算器 输入法 浏览器 手电筒 指南针 天气预报
      空气质量 壁纸 锁屏 桌面 主题美化 铃声 清理 垃圾文件 手机加速 杀毒 省电 电池 骚扰 应用锁 文件管理 解压 压缩包 网盘 云盘 云存储 云端备份
      文件传输 换机 扫描仪 扫描王 文字识别 ocr pdf 格式转换 思维导图 流程图 白板 录音机 录屏 截图 截屏 美颜 相机 滤镜 修图 p图 拼图照片 抠图
      贴纸 自拍 美图 磨皮 瘦脸 剪辑 视频编辑 视频制作 图片编辑 照片编辑 图片处理 照片处理 证件照 水印 wifi 测速 上网 vpn 加速器 root 刷机
      分身 双开 多开 应用商店 应用市场 应用管理 密码管理 翻译软件 翻译工具 邮箱 画板 实用工具 小工具 工具箱 效率工具 时间管理 代码编辑 版本控制
      远程桌面 变声 悬浮窗 手机管家 安全卫士 来电 二维码生成 数据恢复 下载器 抢红包 短链接 问卷 日记 手账 倒计时 电子相册 表情制作 单位换算
      note taking, notes app, todo, to do list, task manager, calendar, calculator, document editor, text editor, file manager
      spreadsheet, password manager, pdf, screenshot, photo editor, video editor, cloud storage, file sharing, whiteboard
      mind map, url shortener, weather, code editor, version control, command line, browser extension, online document, habit tracker
    medium: |
      文档 天气 翻译 录音 拍照 照片 相册 图片 摄影 特效 字体 内存 通讯录 短信 热点 备份 扫描 清单 表格 绘画 涂鸦 插件 卸载 农历 黄历 计时
      键盘 打字 流量 图标 美化 编辑器 拨号 网页 邮件 云端 像素 转文字 剪贴板 模板 拦截 协作 气温 降雨 压缩 文件夹 word excel ppt 搜索引擎
      document, note, photo, editor, converter, utility, translate, reminder, collaborative, bookmark
    weak: 工具 文件 编辑 同步 效率 提醒 一键 识别 导出 二维码 拍摄 小巧 轻量 权限 空间, tool, file, sync, productivity
  ecommerce:
    strong: |
      电商 电子商务 商城 购物 网购 购物车 商品 网店 开店 微店 秒杀 团购 拼团 拼单 砍价 特卖 包邮 正品 海淘 代购 跨境购 保税 直邮 返利 领券
      优惠券 比价 导购 二手 闲置 外卖 订餐 点餐 生鲜 买菜 超市 便利店 批发 货到付款 退货 退换货 无理由 买家 卖家 旗舰店 好物 好货 淘宝 天猫
      京东 拼多多 抢购 满减 发货 收货 带货 分销 货源 拍卖 奢侈品 潮牌 电影票 购票观影 直供 自营 送货上门 送到家 尖货 爆款 全场 sku
      ecommerce, e commerce, online store, online shop, shopping, shopping cart, checkout, marketplace, seller, buyer, coupon
      second hand, secondhand, auction, food delivery, grocery, product catalog, wishlist, retail, storefront
    medium: |
      下单 订单 店铺 商家 折扣 优惠 低价 特价 促销 配送 售后 品牌 省钱 购买 选购 实惠 服饰 女装 男装 美妆 零食 水果 家电 数码 进口 大牌 零售
      消费者 骑手 进货 厂家 礼品 鲜花 珠宝 到店 折起 0折 门店自提 供货 划算 性价比 卖
      shop, cart, merchant, discount, shipping, refund, purchase, sell, shopper, restaurant
    weak: 交易 价格 物流 支付 退款 会员 积分 买 美食 佣金 时尚 品质, order, price, customer, buy, delivery
  social:
    strong: |
      社交 交友 聊天 约会 相亲 婚恋 征婚 脱单 单身 红娘 恋爱 情侣 陌生人 附近的人 即时通讯 即时通信 群聊 私聊 语聊 私信 论坛 贴吧 圈子 微博
      人脉 同城交友 发帖 帖子 树洞 漂流瓶 另一半 异性 搭讪 缘分 邂逅 结识 结交 志同道合 交朋友 新朋友 网络电话 视频通话 语音通话 阅后即焚 社群
      兴趣小组 饭圈 找对象 同好 校友 互动社区 交流社区 问答社区 陪聊 搭子 发消息
      social network, social media, social app, dating, chat, messaging, messenger, forum, news feed, follower, friend request, meetup, group chat
    medium: |
      社区 好友 朋友圈 动态 话题 匿名 粉丝 点赞 网友 附近 同城 兴趣 吐槽 交流 爱情 帅哥 美女 通话 真人 表白 心情 晒 博客 群组 认识 聊
      friend, community, social, follow, meet people, post
    weak: 朋友 分享 互动 消息 关注 评论 匹配 语音 表情 达人 私密, share, comment, message, profile
  content:
    strong: |
      新闻 资讯 头条 小说 网文 电子书 阅读器 书城 书架 追书 看书 听书 有声 漫画 动漫 番剧 追番 影视 电视剧 追剧 剧集 综艺 美剧 韩剧 短视频 小视频
      直播 主播 弹幕 音乐 歌曲 歌单 歌词 曲库 听歌 k歌 唱歌 电台 播客 广播 fm 收音机 相声 评书 播放器 杂志 期刊 报纸 日报 晚报 段子 笑话 百科
      自媒体 融媒体 新媒体 点播 影片 纪录片 连载 言情 热播 蓝光 音质 视频网站 视频平台 电视台 卫视 时政 报道 专栏 内容平台 比分 铃音 戏曲 短剧
      news, video streaming, streaming, podcast, music, playlist, ebook, e book, audiobook, novel, comic, movie, blog, magazine, cms, tv show, newsletter
    medium: |
      视频 电影 阅读 文章 频道 播放 电视 搞笑 娱乐 明星 原创 作者 作家 读者 图书 书籍 好书 章节 音频 收听 观看 媒体 栏目 节目 订阅 歌手 专辑
      投屏 热点新闻 赛事 文学 故事 高清 二次元 mv 大片 记者 快讯 球迷 读书 伴奏
      video, article, episode, song, reader, publish, subscriber, film
    weak: 内容 推荐 缓存 热门 精彩 独家 评论 正版 体育 创作, content, watch, channel, author
  education:
    strong: |
      教育 教学 课程 课堂 网课 在线学习 学习平台 学习软件 题库 刷题 做题 搜题 试题 真题 错题 习题 试卷 考试 备考 考研 高考 中考 公考 公务员 考证
      四六级 雅思 托福 单词 口语 听力 英语 日语 韩语 外语 词典 语法 作业 辅导 家教 名师 教材 课本 课件 课表 选课 教务 知识点 考点 家校 幼儿园
      早教 启蒙 识字 拼音 古诗 奥数 作文 口算 语文 数学 中小学 小学 初中 高中 驾考 驾校 学车 科目一 学员 考生 网校 慕课 公开课 上课 听课 授课
      培训机构 职业培训 资格证 留学 学科 儿歌 绘本 练琴 学籍 k12 诗词 背诵
      e learning, course, classroom, homework, quiz, exam, curriculum, lesson, flashcard, tutor, lms, teacher, education, syllabus, semester, language learning
    medium: |
      学习 学生 老师 教师 学校 校园 培训 成绩 家长 班级 讲解 复习 练习 词汇 教程 零基础 学会 高校 学院 讲师 年级 答疑 发音 汉字 幼儿 图书馆 编程 益智早教
      student, school, university, instructor, grade, enrol, enroll, learner, lecture, campus
    weak: 知识 孩子 儿童 大学 大学生 宝宝 解析 模拟 学, learn, class, study
  finance:
    strong: |
      金融 理财 贷款 借款 借钱 借贷 网贷 小贷 放款 还款 分期 信贷 信用卡 征信 利率 利息 日息 年化 收益率 股票 炒股 股市 证券 基金 期货 外汇 债券
      贵金属 行情 a股 港股 美股 k线 开户 选股 投资 保险 保单 投保 理赔 车险 银行 网银 存款 转账 汇款 记账 账本 收支 钱包 收款 收钱 pos 刷卡 公积金
      个税 房贷 汇率 比特币 数字货币 区块链 p2p 风控 存管 彩票 双色球 开奖 财富管理 资产配置 移动支付 支付平台 额度 下款 起投 加息 定投 众筹
      bank, banking, loan, mortgage, credit card, investment, stock market, trading, insurance, budgeting, expense tracker, wallet
      personal finance, cryptocurrency, interest rate, fintech, tax, brokerage, savings
    medium: |
      收益 资金 资产 到账 账单 余额 财经 财富 预算 信用 费率 手续费 提现 黄金 本金 缴费 社保 银联 现金 融资 花销 开销 月供 银行卡
      finance, financial, expense, budget, money, payment, portfolio, spending
    weak: 支付 交易 账户 钱 充值 消费 身份证, transaction, balance, invoice
  health:
    strong: |
      医疗 医院 医生 问诊 挂号 就医 就诊 看病 患者 病人 病历 处方 用药 药品 药店 买药 送药 疾病 症状 体检 门诊 诊所 诊疗 护士 医嘱 三甲 中医 养生
      血压 血糖 糖尿病 慢病 康复 心理咨询 心理健康 健身 减肥 瘦身 减脂 燃脂 塑形 瑜伽 跑步 计步 卡路里 热量 睡眠 助眠 冥想 经期 月经 大姨妈 排卵
      备孕 怀孕 孕期 产检 胎儿 疫苗 医美 整形 健康管理 健康档案 医学 临床 医药 医师 名医 育儿 锻炼 口腔 医保
      patient, doctor, hospital, clinic, medical, medication, prescription, telemedicine, healthcare, fitness, workout, calorie
      symptom, therapy, pharmacy, mental health, meditation, blood pressure, diagnosis
    medium: |
      健康 运动 体重 心率 营养 饮食 保健 护理 治疗 诊断 科室 步数 焦虑 教练 孕妇 骑行 身体 养老 吃药 服药 母婴 药
      health, nurse, diet, sleep, exercise, nutrition, physician
    weak: 专家 训练 心理 预约 宝宝 妈妈 食物, appointment, weight
  travel:
    strong: |
      旅游 旅行 出行 出游 酒店 民宿 客栈 短租 住宿 机票 航班 航空 值机 登机 机场 火车票 高铁 列车 铁路 抢票 车票 汽车票 12306 景点 景区 游记 自由行
      跟团 度假 签证 出境 行程 导游 驴友 自驾 邮轮 打车 叫车 网约车 专车 出租车 顺风车 拼车 代驾 租车 用车 共享单车 共享汽车 公交 地铁 乘车 换乘 导航
      路况 电子眼 停车 接送机 乘客 旅客 目的地 周边游 巴士 客运 违章 充电桩 分时租赁
      travel, trip, hotel, flight, airline, itinerary, vacation, tourist, ride sharing, ride hailing, taxi, car rental, train ticket, public transport, carpool, parking
    medium: |
      地图 路线 线路 门票 司机 预订 交通 拥堵 车主 到站 单车 改签 游客 入住 加油 行车 火车 车辆 驾驶 出国 游玩
      passenger, booking, destination, bus, reservation, traveler, traveller
    weak: 攻略 定位 汽车 位置 当地 出差 gps, route, driver, map, ticket
  enterprise:
    strong: |
      办公 协同办公 oa erp crm hr saas mes wms 考勤 审批 报销 请假 人事 人力资源 薪酬 工资条 绩效 招聘 求职 简历 找工作 职位 面试 兼职 猎头 客户管理
      客户关系 商机 销售管理 销售线索 进销存 库存 仓库 仓储 供应链 采购管理 工单 项目管理 合同 组织架构 企业管理 企业级 企业内部 视频会议 会议室 外勤
      财务管理 财务软件 门店管理 店铺管理 会员管理 收银 开单 盘点 排班 排产 车间 生产管理 资产管理 工作流 公文 客服系统 坐席 经销商 工作汇报 回款 知识库
      商家版 商户端 商家端 经营数据 订单管理 团队协作 名片
      payroll, human resources, employee, inventory, warehouse, procurement, timesheet, help desk, helpdesk, project management
      sales pipeline, approval workflow, supply chain, recruiting, job board, applicant tracking, expense report, invoicing, back office, sales team
    medium: |
      企业 员工 部门 会议 报表 管理系统 同事 岗位 经营 工厂 老板 采购 供应商 发票 对账 业绩 信息化 数字化 人才 职场 商务 质检 拜访 薪资
      enterprise, department, approval, supplier, contract, workflow, invoice
    weak: 公司 团队 客户 业务 销售 流程 工作 打卡 门店 财务 管理, company, staff, manager, business
  game:
    strong: |
      游戏 手游 网游 页游 端游 玩家 玩法 关卡 闯关 通关 副本 boss pvp pve rpg mmo arpg slg moba fps 卡牌 回合制 塔防 消除 三消 消消乐 跑酷 射击 枪战
      格斗 棋牌 斗地主 麻将 扑克 象棋 捕鱼 仙侠 修仙 魔幻 坐骑 神器装备 公会 帮派 竞技场 对战 战斗 战力 武将 名将 攻城 国战 养成 挂机 放置类 模拟经营
      解谜 赛车 战机 僵尸 怪物 打怪 电竞 开黑 上分 吃鸡 跨服 开服 全服 阵容 单机 画风 打击感 沙盒 桌游 狼人杀 休闲益智 抽卡 枪械 坦克 5v5
      game, gameplay, multiplayer, leaderboard, puzzle, quest, gaming, chess, roguelike, high score
    medium: |
      英雄 装备 道具 角色扮演 技能 冒险 竞技 三国 武侠 江湖 敌人 武器 剧情 金币 益智 策略 战场 战争 萌宠 传奇 奇幻 争霸 征战 生存 赛道 队友 对手 操控
      精灵 魔法 时装 联盟 解锁 勇士 战士 召唤 西游 作战 休闲
      player, enemy, weapon, battle
    weak: 挑战 角色 经典 等级 升级 奖励 排行榜 画面 世界 3d pk 礼包 皮肤, level, score, character
  iot:
    strong: |
      物联网 iot 智能家居 智能硬件 智能设备 智能家电 传感器 网关 固件 摄像机 智能摄像头 门锁 智能锁 门禁 插座 灯泡 扫地机 净化器 手环 智能手表 可穿戴
      遥控 远程控制 远程监控 视频监控 温湿度 抄表 水表 电表 车联网 记录仪 无人机 路由器 配网 mqtt zigbee 设备联动 设备状态 安防 灌溉 智能音箱 体脂秤 全屋
      smart home, sensor, thermostat, firmware, telemetry, wearable, smart lock, drone, uav, internet of things, actuator, irrigation, smart meter
    medium: |
      蓝牙 摄像头 空调 硬件 联动 报警 告警 监控 开关 灯光 窗帘 红外 对讲 温度 湿度 大棚 机器人 手表 能耗 机顶盒
      bluetooth, gateway, temperature, remote control, humidity
    weak: 设备 远程 控制 连接 监测 电量, device, remotely
  other:
    strong: |
      租房 买房 二手房 新房 房源 楼盘 房产 看房 合租 装修 家装 家政 保洁 月嫂 保姆 搬家 上门维修 跑腿 快递 寄件 货运 政务 办事 便民 物业 菜谱 食谱 烹饪
      烘焙 家常菜 星座 运势 算命 八字 塔罗 占卜 风水 婚庆 婚礼 公益 志愿者 律师 法律咨询 党建 买车 二手车 养车 洗车 汽车保养 垃圾分类 领养 营业厅
      real estate, landlord, recipe, charity, volunteer, wedding, horoscope, government, cleaning service, pet adoption, realtor
    medium: 宠物 上门 市民 政府 小区 业主 包裹 户型 中介 农业 车型 厨房 话费, pet, citizen, donation, cooking
