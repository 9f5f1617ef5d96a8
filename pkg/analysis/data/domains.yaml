# Cues for each domain. The longest phrase at a place wins, so 视频会议 is not also 视频.
domains:
  tool:
    strong: |
      手机背景 动态壁纸 锁屏壁纸 主密码 自动填充 密码本 验证器 手机管理 手机性能 手机瘦身 内存清理 一键清理 一键加速 强力加速 防盗 防骚扰 查杀 木马
      手机搬家 互传 快传 投屏工具 屏幕录制 长截图 看图 图库 相册管理 电子书制作 照片墙 音乐相册 照片拼接 贴图 美化照片 拍摄效果 大头贴 换脸 录音转文字
      语音转文字 速记 文档扫描 文档管理 名片识别 幻灯片 演示文稿 计划表 日程表 时间记录 世界时钟 科学计算 上网导航 极速浏览 手写输入
      系统优化 手机清理 清理垃圾 手机内存 手机安全 手机助手 手机工具 系统工具 辅助工具 万能钥匙 无线网络 网络加速 免费上网 通知栏 状态栏 小部件
      小组件 启动器 护眼 蓝光过滤 音量 测量 尺子 测距 放大镜 镜子 隐私保护 加密相册 私密相册 隐藏应用 云笔记 记事 办公软件 办公文档 语音输入
      语音助手 拍照翻译 语音翻译 配乐 字幕 视频剪辑 美妆相机 动图 gif 海报 修图软件 调色 马赛克 安装包 apk 模拟器 连点器 自动点击 虚拟定位
      时钟 日程管理 任务清单 习惯养成 提醒事项 查天气 实时天气 pm2.5 通话录音 号码识别 文件浏览 流量监控 数据备份 扫一扫
      在线文档 文档编辑 文档工具 笔记 便签 备忘录 记事本 待办 日程 日历 万年历 闹钟 番茄钟 计算器 输入法 浏览器 手电筒 指南针 天气预报
      空气质量 壁纸 锁屏 桌面 主题美化 铃声 清理 垃圾文件 手机加速 杀毒 省电 电池 骚扰 应用锁 文件管理 解压 压缩包 网盘 云盘 云存储 云端备份
      文件传输 换机 扫描仪 扫描王 文字识别 ocr pdf 格式转换 思维导图 流程图 白板 录音机 录屏 截图 截屏 美颜 相机 滤镜 修图 p图 拼图照片 抠图
      贴纸 自拍 美图 磨皮 瘦脸 剪辑 视频编辑 视频制作 图片编辑 照片编辑 图片处理 照片处理 证件照 水印 wifi 测速 上网 vpn 加速器 root 刷机
      分身 双开 多开 应用商店 应用市场 应用管理 密码管理 翻译软件 翻译工具 邮件客户端 画板 实用工具 小工具 工具箱 效率工具 时间管理 代码编辑 版本控制
      远程桌面 变声 悬浮窗 手机管家 安全卫士 来电 二维码生成 数据恢复 下载器 抢红包 短链接 问卷 日记 手账 倒计时 电子相册 表情制作 单位换算
      note taking, notes app, todo, to do list, task manager, calendar, calculator, document editor, text editor, file manager
      spreadsheet, password manager, pdf, screenshot, photo editor, video editor, cloud storage, file sharing, whiteboard
      mind map, url shortener, weather, code editor, version control, command line, browser extension, online document, habit tracker
    medium: |
      裁剪 拼接 变速 倒放 转场 边框 涂抹 画笔 图层 美白 镜头 曝光 对焦 全景 素材 跑分 cpu 机型检测 存储空间 sd卡 缓存清理 耗电 降温 后台进程 亮度
      屏幕 手势 快捷方式 开机 联系人 来电显示 号码 通话记录 节假日 节气 纪念日 定时 秒表 专注 打印 复制粘贴 标签页 书签 广告过滤 无痕 信号 网速 密码锁
      指纹 换算 转换 文本 备忘 批注 手写 markdown 台风 风力 紫外线 无广告 系统设置 传输
      文档 天气 翻译 录音 拍照 照片 相册 图片 摄影 特效 字体 内存 通讯录 短信 热点 备份 扫描 清单 表格 绘画 涂鸦 插件 卸载 农历 黄历 计时
      邮箱 键盘 打字 流量 图标 美化 编辑器 拨号 网页 邮件 云端 像素 转文字 剪贴板 模板 拦截 协作 气温 降雨 压缩 文件夹 word excel ppt 搜索引擎
      document, note, photo, editor, converter, utility, translate, reminder, collaborative, bookmark
    weak: 工具 文件 编辑 同步 效率 提醒 一键 识别 导出 二维码 拍摄 小巧 轻量 权限 空间, tool, file, sync, productivity
    # Store listings end in contact details and release notes, whatever they sell.
    ignore: 客服邮箱 联系邮箱 反馈邮箱 官方邮箱 产品特色 操作简单
  ecommerce:
    strong: |
      点单 外送 到店自取 首单 免运费 店铺街 商品详情 品类 优选 严选 好店 源头好货 低价好物 今日特价 大促 双11 双十一 618 折扣券 购物券 买东西 卖东西
      卖闲置 估价 寄卖 网上购物 在线购物 网上订 线上商城 在线商城 购物体验 货比三家 支付下单 买手店 潮品 美食团购 订座
      购物平台 网上商城 购物app 省钱神器 折扣商品 全球购 免税 专柜 正品保障 假一赔十 闪购 限时抢 特惠 返现 淘客 聚划算 唯品会 苏宁 亚马逊
      百货 日用品 母婴用品 食材配送 同城配送 订货 转卖 回收 以旧换新 微商 农产品 特产 代金券 霸王餐 吃喝玩乐 剁手 种草 穿搭
      电商 电子商务 商城 购物 网购 购物车 商品 网店 开店 微店 秒杀 团购 拼团 拼单 砍价 特卖 包邮 正品 海淘 代购 跨境购 保税 直邮 返利 领券
      优惠券 比价 导购 二手 闲置 外卖 订餐 点餐 生鲜 买菜 超市 便利店 批发 货到付款 退货 退换货 无理由 买家 卖家 旗舰店 好物 好货 淘宝 天猫
      京东 拼多多 抢购 满减 发货 收货 带货 分销 货源 拍卖 奢侈品 潮牌 电影票 购票观影 直供 自营 送货上门 送到家 尖货 爆款 全场 sku
      ecommerce, e commerce, online store, online shop, shopping, shopping cart, checkout, marketplace, seller, buyer, coupon
      second hand, secondhand, auction, food delivery, grocery, product catalog, wishlist, retail, storefront
    medium: |
      新品 单品 精选好货 款式 尺码 鞋 包包 箱包 服装 童装 护肤品 化妆品 面膜 奶粉 纸尿裤 家居用品 家具 酒水 茶叶 果蔬 蔬菜 海鲜 食品 产地 直采 冷链
      自提 仓配 顺丰 运费 鉴定 假货 发售 现货供应 厂商 商超 卖场 逛街 降价 底价 打折 券 买手 店主 配件 一站式采购 餐厅 商圈 购
      下单 订单 店铺 商家 折扣 优惠 低价 特价 促销 配送 售后 品牌 省钱 购买 选购 实惠 服饰 女装 男装 美妆 零食 水果 家电 数码 进口 大牌 零售
      消费者 骑手 进货 厂家 礼品 鲜花 珠宝 到店 折起 0折 门店自提 供货 划算 性价比 卖
      shop, cart, merchant, discount, shipping, refund, purchase, sell, shopper, restaurant
    weak: 交易 价格 物流 支付 退款 会员 积分 买 美食 佣金 时尚 品质, order, price, customer, buy, delivery
  social:
    strong: |
      表白墙 语音房 聊天交友 同城约 找朋友 找人聊天 认识新 认识朋友 有趣的人 附近的朋友 聊得来 真实交友 牵手 牵线 约见 爱情故事 情感社区 秀恩爱 朋友圈子
      好友聊天 免费电话 免费通话 群主 吧友 社区交流 交流平台 互动交友 粉丝团 应援
      社交软件 社交平台 聊天室 聊天软件 语音聊天 视频聊天 视频交友 连麦交友 小哥哥 小姐姐 男神 女神 心动 撩 寂寞 闺蜜 恋人 伴侣 婚介 择偶
      打招呼 扩列 处对象 熟人 群组聊天 好友动态 版主 楼主 跟帖 回帖 网络社区 兴趣社区 生活社区 分享社区 轻博客 交际 网聊
      社交 交友 聊天 约会 相亲 婚恋 征婚 脱单 单身 红娘 恋爱 情侣 陌生人 附近的人 即时通讯 即时通信 群聊 私聊 语聊 私信 论坛 贴吧 圈子 微博
      人脉 同城交友 发帖 帖子 树洞 漂流瓶 另一半 异性 搭讪 缘分 邂逅 结识 结交 志同道合 交朋友 新朋友 网络电话 视频通话 语音通话 阅后即焚 社群
      兴趣小组 饭圈 找对象 同好 校友 互动社区 交流社区 问答社区 陪聊 搭子 发消息
      social network, social media, social app, dating, chat, messaging, messenger, forum, news feed, follower, friend request, meetup, group chat
    medium: |
      陌生 聊聊 畅聊 闲聊 倾诉 心事 陪伴 孤独 遇见 相遇 脱单神器 异地恋 灵魂 颜值 资料卡 房间 派对 聚会 线下活动 圈层 小组 兴趣爱好 爱好者
      小伙伴 男生 女生 男女 同龄人 老乡 联络 通讯 留言 恋
      社区 动态 话题 匿名 粉丝 网友 附近 同城 兴趣 吐槽 交流 爱情 帅哥 美女 通话 表白 心情 晒 博客 群组 认识 聊
      friend, community, social, follow, meet people, post
    weak: 好友 朋友圈 点赞 朋友 分享 互动 消息 关注 评论 匹配 语音 表情 达人 私密, share, comment, message, profile
    ignore: 官方微博 新浪微博 腾讯微博 官方论坛 交流群 微信好友 分享到朋友圈 分享给好友
  content:
    strong: |
      新闻阅读 资讯阅读 新闻报道 实时资讯 最新资讯 热点资讯 行业资讯 评测 编辑部 专题报道 原创内容 优质内容 个性化阅读 离线阅读 阅读体验 在线阅读 正版小说
      热门小说 看漫画 看视频 看电视 电视频道 影视剧 视频内容 高清直播 搞笑视频 视频社区 听音乐 音乐人 原创音乐 热歌 新歌 唱吧 有声读物 音频节目
      新闻客户端 要闻 时事 热文 看点 看新闻 看电影 看剧 看片 影院大片 高清视频 海量视频 在线观看 视频播放 音乐播放 电视直播 秀场 直播间 才艺
      动画片 漫画家 国漫 日漫 书库 书友 免费小说 网络文学 玄幻小说 阅读软件 名著 txt epub 翻页 有声书 脱口秀 广播剧 dj 舞曲 原唱 翻唱 好声音
      体育赛事 赛事直播 nba 英超 中超 内涵 趣图 糗事 八卦 美文 散文 公众号文章 传媒 广电 党报 新鲜事 广场舞
      新闻 新闻资讯 资讯平台 头条 小说 网文 电子书 阅读器 书城 书架 追书 看书 听书 有声 漫画 动漫 番剧 追番 影视 电视剧 追剧 剧集 综艺 美剧 韩剧 短视频 小视频
      直播 主播 弹幕 音乐 歌曲 歌单 歌词 曲库 听歌 k歌 唱歌 电台 播客 广播 fm 收音机 相声 评书 播放器 杂志 期刊 报纸 日报 晚报 段子 笑话 百科
      自媒体 融媒体 新媒体 点播 影片 纪录片 连载 言情 热播 蓝光 音质 视频网站 视频平台 电视台 卫视 时政 报道 专栏 内容平台 比分 铃音 戏曲 短剧
      news, video streaming, streaming, podcast, music, playlist, ebook, e book, audiobook, novel, comic, movie, blog, magazine, cms, tv show, newsletter
    medium: |
      战报 集锦 联赛 足球 篮球 解说 评论员 深度解读 社论 独家报道 热搜 民生 军事 娱乐圈 演唱会 歌 曲目 乐库 无损 听众 电视节目 剧 片源 院线 预告片 影评
      动画 番 画质 追更 完结 书单 书评 读物 文摘 刊 图文 精选文章 朗读 朗诵 播报 录播 网红 打赏 up主 拍客 幽默 爆笑 美图欣赏
      资讯 视频 电影 阅读 文章 频道 播放 电视 搞笑 娱乐 明星 原创 作者 作家 读者 图书 书籍 好书 章节 音频 收听 观看 媒体 栏目 节目 订阅 歌手 专辑
      投屏 热点新闻 赛事 文学 故事 高清 二次元 mv 大片 记者 快讯 球迷 读书 伴奏
      video, article, episode, song, reader, publish, subscriber, film
    weak: 内容 推荐 缓存 热门 精彩 独家 评论 正版 体育 创作, content, watch, channel, author
    ignore: 加剧 剧烈 一番 谷歌 更新内容 自动续订 取消订阅 订阅周期 订阅价格
  education:
    strong: |
      学习计划 学习资料 学习方法 学习效率 学习进度 学习者 在线教育 教育平台 在校 校园生活 成绩查询 历年 模拟考 专项练习 每日一练 解题 学英语 学日语
      少儿编程 儿童教育 幼教 亲子教育 认字 算术 教学视频 视频课 系统学习 培训课 技能培训 知识付费 讲座
      学习工具 学习app 学习神器 背单词 教辅 同步辅导 一对一辅导 1对1 外教 在线课 直播课 录播课 精品课 微课 课后 课文 点读 听写 跟读 字典 成语 国学
      唐诗 文言文 模考 押题 考题 答题 提分 升学 志愿填报 报考 自考 专升本 教师资格 建造师 会计师 执业 职称 行测 申论 学历 学分 学时
      智慧校园 班主任 师生 教研 备课 阅卷 学情 学前 胎教 五十音 音标 教练员 交规 练字 书法 乐理 学霸
      教育 教学 课程 课堂 网课 在线学习 学习平台 学习软件 题库 刷题 做题 搜题 试题 真题 错题 习题 试卷 考试 备考 考研 高考 中考 公考 公务员 考证
      四六级 雅思 托福 单词 口语 听力 英语 日语 韩语 外语 词典 语法 作业 辅导 家教 名师 教材 课本 课件 课表 选课 教务 知识点 考点 家校 幼儿园
      早教 启蒙 识字 拼音 古诗 奥数 作文 口算 语文 数学 中小学 小学 初中 高中 驾考 驾校 学车 科目一 学员 考生 网校 慕课 公开课 上课 听课 授课
      培训机构 职业培训 资格证 留学 学科 儿歌 绘本 练琴 学籍 k12 诗词 背诵
      e learning, course, classroom, homework, quiz, exam, curriculum, lesson, flashcard, tutor, lms, teacher, education, syllabus, semester, language learning
    medium: |
      物理 化学 考 题 课 章节练习 冲刺 密卷 笔试 证书 资格 知识体系 技能提升 学完 自学 教程视频 授业 讲义 教案 习得 记忆 例句 释义 单元 人教版 学期
      同学 院校 招生 毕业 认知 思维训练 加减法 字母 亲子 少儿 学龄 小朋友 python java 实训
      学习 学生 老师 教师 学校 校园 培训 成绩 家长 班级 讲解 复习 练习 词汇 教程 零基础 学会 高校 学院 讲师 年级 答疑 发音 汉字 幼儿 图书馆 编程 益智早教
      student, school, university, instructor, grade, enrol, enroll, learner, lecture, campus
    weak: 知识 孩子 儿童 大学 大学生 宝宝 解析 模拟 学, learn, class, study
    ignore: 问题 主题 标题 难题 专题 题材 参考 考虑 思考 考验 考核 考察 科学 课题
  finance:
    strong: |
      公募 私募 申购 赎回 净值 收益稳 高收益 预期收益 投资理财 金融服务 金融机构 金融科技 互联网金融 消费金融 贷款产品 贷款平台 借贷平台 快速到账 逾期
      提额 账单管理 信用评估 芝麻分 资金安全 资金周转 炒汇 炒币 证券交易 股票交易 模拟交易 农商行 信用社 网上银行 生活缴费 aa制 分账
      现金贷 信用贷 小额贷 极速贷 秒批 免息 低息 无抵押 借条 白条 出借 借款人 授信 贷 理财产品 活期 投资者 投资人 股民 券商 大盘 个股 涨停 牛股
      自选股 沪深 投顾 研报 原油 白银 现货 操盘 保费 寿险 保险公司 手机银行 借记卡 还信用卡 扫码支付 聚合支付 收单 金服 普惠 记一笔 财务自由 体彩 福彩
      金融 理财 贷款 借款 借钱 借贷 网贷 小贷 放款 还款 分期 信贷 信用卡 征信 利率 利息 日息 年化 收益率 股票 炒股 股市 证券 基金 期货 外汇 债券
      贵金属 行情 a股 港股 美股 k线 开户 选股 投资 保险 保单 投保 理赔 车险 银行 网银 存款 转账 汇款 记账 账本 收支 钱包 收款 收钱 pos 刷卡 公积金
      个税 房贷 汇率 比特币 数字货币 区块链 p2p 风控 存管 彩票 双色球 开奖 财富管理 资产配置 移动支付 支付平台 额度 下款 起投 加息 定投 众筹
      bank, banking, loan, mortgage, credit card, investment, stock market, trading, insurance, budgeting, expense tracker, wallet
      personal finance, cryptocurrency, interest rate, fintech, tax, brokerage, savings
    medium: |
      借 偿还 担保 抵押 欠款 周转 急用钱 缺钱 打款 期限 利润率 回报 稳健 盈利 亏损 涨跌 走势 指数 仓位 持仓 买卖点 交易所 分析师 入市 牌照 持牌
      银监 证监 风险评估 流水 结算 付款码 险 赔付 保障计划 养老金 万元 股
      收益 资金 资产 到账 账单 余额 财经 财富 预算 信用 费率 手续费 提现 黄金 本金 缴费 社保 银联 现金 融资 花销 开销 月供 银行卡
      finance, financial, expense, budget, money, payment, portfolio, spending
    weak: 支付 交易 账户 钱 充值 消费 身份证, transaction, balance, invoice
    ignore: 确认购买 itunes账户 借助 凭借 借鉴 保险箱 风险 危险 股份 一股
  health:
    strong: |
      医疗服务 医疗健康 健康服务 健康数据 健康咨询 健康资讯 预约挂号 在线问诊 就诊卡 检验结果 专家号 咨询师 心理测评 血氧 体温 体能 徒手 器械训练 训练计划
      健身课程 运动健身 运动数据 体重管理 饮食记录 饮食管理 营养师 经期记录 月经周期 产后 妇幼 戒烟
      在线医生 私人医生 家庭医生 医护 医患 导诊 复诊 随访 住院 化验 检查报告 病情 病症 药师 药房 药物 处方药 中药 穴位 经络 食疗 体质 亚健康
      高血压 肿瘤 儿科 妇科 皮肤科 心电 失眠 抑郁 体脂 增肌 腹肌 马甲线 健身房 私教 马拉松 运动记录 运动轨迹 跑者 生理期 孕妈 孕育 辅食 月子 视力
      医疗 医院 医生 问诊 挂号 就医 就诊 看病 患者 病人 病历 处方 用药 药品 药店 买药 送药 疾病 症状 体检 门诊 诊所 诊疗 护士 医嘱 三甲 中医 养生
      血压 血糖 糖尿病 慢病 康复 心理咨询 心理健康 健身 减肥 瘦身 减脂 燃脂 塑形 瑜伽 跑步 计步 卡路里 热量 睡眠 助眠 冥想 经期 月经 大姨妈 排卵
      备孕 怀孕 孕期 产检 胎儿 疫苗 医美 整形 健康管理 健康档案 医学 临床 医药 医师 名医 育儿 锻炼 口腔 医保
      patient, doctor, hospital, clinic, medical, medication, prescription, telemedicine, healthcare, fitness, workout, calorie
      symptom, therapy, pharmacy, mental health, meditation, blood pressure, diagnosis
    medium: |
      医 病 诊 症 疗 癌 孕 大夫 发烧 咳嗽 感冒 疼痛 内科 外科 走路 步行 消耗 脂肪 肌肉 身材 拉伸 健走 有氧 膳食 调理 作息 情绪 压力 放松 减压 婴儿
      宝妈 喂养 牙齿 瘦 健
      健康 运动 体重 心率 营养 饮食 保健 护理 治疗 诊断 科室 步数 焦虑 教练 孕妇 骑行 身体 养老 吃药 服药 母婴 药
      health, nurse, diet, sleep, exercise, nutrition, physician
    weak: 专家 训练 心理 预约 宝宝 妈妈 食物, appointment, weight
    ignore: 健全 病毒 毛病 健壮
  travel:
    strong: |
      住处 住客 订民宿 酒店预订 景点门票 旅游线路 旅行计划 行程规划 出行服务 出行方式 轨道交通 首末班 进站 票价 乘车路线 地图导航 语音导航 实时路况
      专职司机 司机端 乘客端 上车地点 送你回家 租自行车 电单车 当地玩乐 旅友 背包客
      订票 购票 余票 订酒店 订房 特价机票 航空公司 飞机票 动车 车次 时刻表 候车 站点 实时公交 公交车 公共交通 一卡通 乘车码 电子地图 离线地图
      路线规划 快车 的士 包车 接驾 接单司机 车费 取车 还车 停车场 车位 高速公路 旅行社 旅途 旅游攻略 境外游 国内游 一日游 语音讲解 青旅 船票 露营
      旅游 旅行 出行 出游 酒店 民宿 客栈 短租 住宿 机票 航班 航空 值机 登机 机场 火车票 高铁 列车 铁路 抢票 车票 汽车票 12306 景点 景区 游记 自由行
      跟团 度假 签证 出境 行程 导游 驴友 自驾 邮轮 打车 叫车 网约车 专车 出租车 顺风车 拼车 代驾 租车 用车 共享单车 共享汽车 公交 地铁 乘车 换乘 导航
      路况 电子眼 停车 接送机 乘客 旅客 目的地 周边游 巴士 客运 违章 充电桩 分时租赁
      travel, trip, hotel, flight, airline, itinerary, vacation, tourist, ride sharing, ride hailing, taxi, car rental, train ticket, public transport, carpool, parking
    medium: |
      旅 航 客票 选座 行李 舱位 起飞 出发地 到达 返程 往返 站台 班次 乘坐 出租 约车 车队 网点 押金 车辆定位 通勤 上下班 郊游 古迹 名胜 博物馆 风景
      美景 海岛 温泉 游轮 向导 房型 退房 导览 路书 限行 驾车
      地图 路线 线路 门票 司机 预订 交通 拥堵 车主 到站 单车 改签 游客 入住 加油 行车 火车 车辆 驾驶 出国 游玩
      passenger, booking, destination, bus, reservation, traveler, traveller
    weak: 攻略 定位 汽车 位置 当地 出差 gps, route, driver, map, ticket
    ignore: 导航栏 网址导航
  enterprise:
    strong: |
      校招 应届生 网申 内推 招聘信息 求职者 用人单位 好工作 接单管理 营业数据 经营报表 管店 开店管理 商家管理 商户管理 移动审批 考勤打卡
      企业内 企业应用 企业办公 业务流程 生产计划 入职 加班
      移动办公 办公平台 办公系统 企业通讯录 企业服务 中小企业 企业用户 管理软件 业务管理 员工管理 人员管理 任务分配 工作流程 销售人员 业务员 客户跟进
      客户资料 出库 入库 出入库 采购单 销售单 应收 应付 巡检 巡店 派工 工时 工程管理 施工 物料 电子签 开票 报税 企业信息 工商信息 招标 投标 找人才 招人 应聘 名企
      办公 协同办公 oa erp crm hr saas mes wms 考勤 审批 报销 请假 人事 人力资源 薪酬 工资条 绩效 招聘 求职 简历 找工作 职位 面试 兼职 猎头 客户管理
      客户关系 商机 销售管理 销售线索 进销存 库存 仓库 仓储 供应链 采购管理 工单 项目管理 合同 组织架构 企业管理 企业级 企业内部 视频会议 会议室 外勤
      财务管理 财务软件 门店管理 店铺管理 会员管理 收银 开单 盘点 排班 排产 车间 生产管理 资产管理 工作流 公文 客服系统 坐席 经销商 工作汇报 回款 知识库
      商家版 商户端 商家端 经营数据 订单管理 团队协作 名片
      payroll, human resources, employee, inventory, warehouse, procurement, timesheet, help desk, helpdesk, project management
      sales pipeline, approval workflow, supply chain, recruiting, job board, applicant tracking, expense report, invoicing, back office, sales team
    medium: |
      主管 本公司 企事业 总部 分店 连锁 店员 提成 营业额 日报 周报 台账 单据 备件 完工 任务管理 进度 下属 上级 职员 雇主 用工 副业 日结 全职 实习
      跟进 获客 拓客 营销 渠道 代理商 运营管理 经营分析 降本 管理效率 管理平台 协同 内部 档案
      企业 员工 部门 会议 报表 管理系统 同事 岗位 经营 工厂 老板 采购 供应商 发票 对账 业绩 信息化 数字化 人才 职场 商务 质检 拜访 薪资
      enterprise, department, approval, supplier, contract, workflow, invoice
    ignore: 办公室 有限公司
    weak: 公司 团队 客户 业务 销售 流程 工作 打卡 门店 财务 管理, company, staff, manager, business
  game:
    strong: |
      你将扮演 扮演一 多结局 剧情向 关卡设计 游戏中 游戏模式 游戏内 操作手感 脑力 脑洞 种菜 偷菜 农场经营 餐厅经营 主线 支线 任务奖励 登录奖励 新服 礼包码
      战队 战车 战舰 机甲 忍者 骑士 法师 刺客 弓箭手 冒险之旅 冒险者 小怪 大boss 通关奖励 无尽模式
      小游戏 休闲游戏 益智游戏 游戏玩法 游戏画面 游戏特色 即时战斗 连招 必杀技 大招 神兵 神装 神兽 魔王 魔兽 恶魔 妖魔 渡劫 飞升 修真 仙界 仙侣 御剑
      门派 侠客 群侠 主公 诸侯 城池 兵种 军团 部落 领主 帝国 地下城 地牢 刷怪 爆装 爆率 首充 元宝 转生 觉醒 羁绊 声优 立绘 团战 排位 段位 竞速 漂移 飙车
      狙击 枪战 空战 飞行射击 弹幕射击 丧尸 末日 荒岛 逃脱 密室 迷宫 方块 连连看 泡泡龙 数独 五子棋 围棋 德州 炸金花 牌友 换装 宫斗 街机 横版 像素风 q版 过关
      游戏 手游 网游 页游 端游 玩家 玩法 关卡 闯关 通关 副本 boss pvp pve rpg mmo arpg slg moba fps 卡牌 回合制 塔防 消除 三消 消消乐 跑酷 射击 枪战
      格斗 棋牌 斗地主 麻将 扑克 象棋 捕鱼 仙侠 修仙 魔幻 坐骑 神器装备 公会 帮派 竞技场 对战 战斗 战力 武将 名将 攻城 国战 养成 挂机 放置类 模拟经营
      解谜 赛车 战机 僵尸 怪物 打怪 电竞 开黑 上分 吃鸡 跨服 开服 全服 阵容 单机 画风 打击感 沙盒 桌游 狼人杀 休闲益智 抽卡 枪械 坦克 5v5
      game, gameplay, multiplayer, leaderboard, puzzle, quest, gaming, chess, roguelike, high score
    medium: |
      战 怪 魔 妖 侠 仙 剑 枪 兵 关等你 躲避 跳跃 障碍 陷阱 收集 高分 得分 分数 点击屏幕 滑动屏幕 摇杆 手柄 击败 消灭 击杀 攻击 防御 进攻 守护 拯救
      探险 建造 基地 舰队 指挥官 王国 大陆 星际 霸权 称霸 争夺 冠军 球员 对决 厮杀 热血 刺激 炫酷 华丽 音效 难度 耐玩 好玩 上瘾 烧脑 主角 宝石 钻石 宝箱 卡通
      英雄 装备 道具 角色扮演 技能 冒险 竞技 三国 武侠 江湖 敌人 武器 剧情 金币 益智 策略 战场 战争 萌宠 传奇 奇幻 争霸 征战 生存 赛道 队友 对手 操控
      精灵 魔法 时装 联盟 解锁 勇士 战士 召唤 西游 作战 休闲
      player, enemy, weapon, battle
    weak: 挑战 角色 经典 等级 升级 奖励 排行榜 画面 世界 3d pk 礼包 皮肤 玩, level, score, character
    ignore: 战略 实战 奇怪 难怪 难度系数 游戏化
  iot:
    strong: |
      物联网 iot 智能家居 智能硬件 智能设备 智能家电 传感器 网关 固件 摄像机 智能摄像头 门锁 智能锁 门禁 插座 灯泡 扫地机 净化器 手环 智能手表 可穿戴
      遥控 远程控制 远程监控 视频监控 温湿度 抄表 水表 电表 车联网 记录仪 无人机 路由器 配网 mqtt zigbee 设备联动 设备状态 安防 灌溉 智能音箱 体脂秤 全屋
      smart home, sensor, thermostat, firmware, telemetry, wearable, smart lock, drone, uav, internet of things, actuator, irrigation, smart meter
    medium: |
      水温 阈值 自动开启 自动关闭 水位 液位 烟雾 漏水 电压 电流 功率 电机 阀门 水泵 实时监测 远程开关
      绑定设备 添加设备 设备管理 电话手表 定位器 远程启动 远程查看 胎压 车载 obd 电器 灯具 台灯 热水器 冰箱 洗衣机 净水器 云台 夜视 移动侦测 录像回放
      场景模式 语音控制 控制器 终端设备 采集器 工况 耳机 智能终端
      蓝牙 摄像头 空调 硬件 联动 报警 告警 监控 开关 灯光 窗帘 红外 对讲 温度 湿度 大棚 机器人 手表 能耗 机顶盒
      bluetooth, gateway, temperature, remote control, humidity
    weak: 设备 远程 控制 连接 监测 电量, device, remotely
  other:
    strong: |
      新车 汽车报价 4s店 购车 车型库 解梦 起名 手相 风水师 政务服务 社区服务 智慧社区 装修公司 家居设计 房价 房屋 物流运输 货主 找货 美甲 美发 做菜 下厨 宠物店
      租房 买房 二手房 新房 房源 楼盘 房产 看房 合租 装修 家装 家政 保洁 月嫂 保姆 搬家 上门维修 跑腿 快递 寄件 货运 政务 办事 便民 物业 菜谱 食谱 烹饪
      烘焙 家常菜 星座 运势 算命 八字 塔罗 占卜 风水 婚庆 婚礼 公益 志愿者 律师 法律咨询 党建 买车 二手车 养车 洗车 汽车保养 垃圾分类 领养 营业厅
      real estate, landlord, recipe, charity, volunteer, wedding, horoscope, government, cleaning service, pet adoption, realtor
    medium: 宠物 上门 市民 政府 小区 业主 包裹 户型 中介 农业 车型 厨房 话费, pet, citizen, donation, cooking
