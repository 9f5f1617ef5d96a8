# Cues for each quality. English cues match in any inflection, and 0 stands for any number.
# Of each language's questions, the first asks for a target and the last for its conditions.
qualities:
  performance:
    strong: |
      response time, load time, loading time, processing time, reaction time, execution time, turnaround time, latency
      throughput, within 0 second, within 0 sec, within 0 s, 0 ms, 0 millisecond, in 0 second, under 0 second
      than 0 second, exceed 0 second, most 0 second, of 0 second, under 0 minute, than 0 minute, than 0 min, in 0 minute
      within 0 minute, transactions per second, requests per second, per second, frame rate, fps, be fast, be quick
      be responsive, respond fast, respond quickly, load quickly, load fast, timely manner, high performance, cpu usage
      memory usage, no longer than, no later than 0, noticeable delay, p95, p99, good performance
      acceptable time, reasonable time, reasonable amount of time, 0 seconds or less, every 0 second, less than a second
      within a second, time to load, load within, respond within, respond in, without delay, minimal delay, be efficient
      refresh rate, data rate, bit rate, degradation of performance, performance degradation, high speed, transfer rate
      of a second, load balancing, parallel processing, multi threading, multithreading, peak hours, be instantaneous
      响应时间 响应速度 加载时间 加载速度 处理速度 处理时间 运行速度 查询速度 启动时间 吞吐量 吞吐 秒内 秒以内 秒之内 毫秒 小于0秒 超过0秒 低于0秒
      高性能 低延迟 帧率 卡顿 qps tps 快速响应 响应迅速 响应要快 速度快 速度要快 内存占用 资源占用 占用率 性能要求
    medium: |
      0 second, 0 sec, performance, fast, quickly, faster, rapid, promptly, slow, bandwidth, per minute, 0 hz, 0 mbps, 0 kbps
      within 0 hour, efficient, efficiently, instantly, accuracy, precision, better than, utilization, amount of time
      every hour, every 0 minute, maximum time, average time, take more than, take less than, be accurate, be processed within
      shall not exceed, must not exceed, 0 mb, lag, wait time, waiting time, responsiveness, modem
      overhead, cache, caching, asynchronous, optimize, optimise, optimized for
      性能 延迟 时延 0秒 分钟内 每秒 流畅 快速 迅速 高效 带宽 准确率 精度
    weak: |
      quick, speed, delay, real time, 0 minute, respond, immediately, timely, per hour, cpu, memory, complete in, maximum, take, at most
      速度 实时 耗时 及时 效率 响应
    ignore: performance indicator, performance review, performance report
    questions:
      - Within how many seconds, and for what share of requests?
      - At what load and data size must this hold, and where is it measured?
      - 应在多少秒内完成，需覆盖多大比例的请求？
      - 该指标在多大负载和数据量下成立，在哪里测量？
  security:
    strong: |
      security, be secure, securely, encrypt, encryption, decrypt, unauthorized, unauthorised, authorized user, authorised user
      only authorized, only authorised, authorized personnel, access control, access right, confidential, confidentiality
      privacy, malicious, virus, malware, attack, intrusion, vulnerability, injection, cross site, denial of service, firewall
      ssl, tls, https, aes, plain text password, two factor, multi factor, data integrity, tamper, penetration test, hacker
      be authenticated, only be accessed, only be accessible, restrict access, deny access, prevent access, role based
      audit trail, failed login, incorrect data, sensitive data, sensitive information, phishing, csrf, xss, owasp, abuse
      only be changed, only be modified, only be viewed, only be visible, only be available, only be performed, only allow authorized
      direct access, limit access, access to the system, not be able to access, not have access, not be accessible, cannot access
      password policy, strong password, password protected, password must be, password shall be, password should be, password must contain
      be protected, be kept private, threat, spyware, breach, non repudiation, brute force, unsuccessful login, invalid login
      login attempt, log in attempt, session timeout, of inactivity, be locked, be anonymized, secure connection, secure server, secure socket
      private information, private data, information policy, privacy policy, no access to, protect the identity, be kept confidential
      安全性 加密 脱敏 未授权 未经授权 越权 访问控制 权限控制 隐私 保密 机密 泄露 泄漏 攻击 注入 漏洞 病毒 恶意 防火墙 篡改 明文 加盐 双因素
      多因素 暴力破解 数据安全 信息安全 网络安全 敏感信息 敏感数据 最小权限 安全可靠 保证安全 确保安全
    medium: |
      secure, authenticate, authentication, authorize, authorise, authorization, authorisation, permission, privilege, protect
      protection, credential, integrity, have access, hash, fraud, access level, safety, safe, single sign on, disclose, only valid
      can only, restricted to, not be able to view, not be able to see, not be stored, not store, not be shared, not reveal, cookie
      auditing, audit log, revoke, inactivity, username and password, user name and password, valid login, corrupt, anonymous, be logged in
      identity, reveal, personal data, prevent users from accessing, credit card information
      安全 鉴权 认证 授权 密钥 哈希 防护 完整性 审计 身份验证
    weak: |
      password, access, restrict, private, login, log in, logged in, audit, certificate, personal information, invalid, session, ensure
      密码 权限 防止 保护 令牌 会话
    questions:
      - Which data and actions must be protected, from whom, and to what standard?
      - What happens on a refused attempt, and is it recorded?
      - 需要保护哪些数据和操作，防范谁，依据什么标准？
      - 访问被拒绝时如何处理，是否留存记录？
  usability:
    strong: |
      usability, usable, easy to, ease of use, intuitive, intuitively, user friendly, self explanatory, learn to use, learn how
      learning curve, learnable, without training, no training, of training, training time, minimal training, understandable
      able to use the, successfully use, use the product, 0 click, accessibility, wcag, screen reader, disability, color blind
      colour blind, visually impaired, simple to, first attempt, first time user, novice, satisfied, satisfaction, user experience
      online help, context sensitive, productivity, without assistance, without help, plain language, wheelchair, easy for
      untrained, be easy, be simple, be able to use, little or no, little to no, prior knowledge, prior experience
      technical knowledge, computer skills, computer literate, non technical, inexperienced, without instruction, without reading, mouse click
      be accessible to people, be clear, be understood, self explaining, friendly, ease of, learnability, simplicity, keyboard only
      foreign language, multiple language, different language, native language, localization, localisation, internationalization
      one click, single click, 0 mouse click, point and click, easy navigation, easily navigate, easily find, easily understand
      易用 易用性 好用 易于使用 易于理解 易于操作 易学 易懂 上手 友好 操作简单 简单易 操作方便 操作简便 使用方便 用户体验 无障碍 人性化 无需培训
      学习成本 次点击 屏幕阅读器 色盲 适老 满意度 键盘操作
    medium: |
      easy, easily, training, understand, readable, legible, mistake, terminology, convenient, tutorial, successfully
      familiar, comfortable, confusing, user manual, user guide, tooltip, effort, multilingual, naturally, helpful, jargon
      shall be used by, locale, be translated, customization, customizable, help page, help section, help system, help file, help facility
      error rate, remember how, enjoy, spanish, french, language, keyboard, informative, meaningful, 0 step, navigation
      effortless, straightforward, beginner, difficulty, metaphor, familiarity, age of, hint, how to use
      convention, new user shall, new user must, new user should, navigate through, drop down, user preference, feedback to the user
      直观 便捷 培训 可读 误操作 多语言 帮助文档 引导 键盘
    weak: |
      learn, simple, help, clear, clearly, english, instruction, consistent, error message, use the system, survey, word, guide
      简单 方便 清晰 提示
    questions:
      - Which task should which users finish, how fast and with how much training?
      - Who takes part in the test, and what counts as success?
      - 哪类用户应在多长时间内、经多少培训完成哪项任务？
      - 由哪些用户参与测试，怎样算通过？
  look_and_feel:
    strong: |
      look and feel, look & feel, appearance, color scheme, colour scheme, attractive, appealing, aesthetic, aesthetically
      style guide, visual style, visual design, corporate identity, corporate color, branding, look professional, appear professional
      professional look, interface guideline, interface standard, ui guideline, shall appear, should appear to, shall look, should look
      look like, consistent look, modern look, visually, consistent user interface, beautiful, elegant, shall feel
      standards for user interface, standards for interface, user interface standard, user interface guideline, design guideline
      company logo, company color, corporate logo, background color, font size, same look, uniform look, clean look, eye catching
      be colorful, be pleasing, must look, must appear, should feel, screen resolution, consistent layout, consistent design, product shall appear
      offensive to, offend, appeal to, similar format, same format, consistent format, same layout, similar layout, consistent style
      美观 界面风格 视觉风格 设计风格 风格统一 风格一致 配色 色调 外观 视觉设计 视觉规范 界面简洁 简洁大方 好看 设计规范
    medium: |
      logo, font, color, colour, professional, look, feel, style, layout, theme, the interface shall, the interface should, the interface must, user interface shall, user interface should
      animation, modern, pleasant, typography, conservative, authoritative, trustworthy
      uniform, uncluttered, stylish, pleasing, resemble, atmosphere, simulate the, minimalist, graphical user interface, contrast, skin
      each page shall, every page shall, all pages shall, all screens shall, cultural, culture, graphical
      风格 视觉 字体 颜色 布局 简洁 样式
    weak: |
      user interface, gui, icon, brand, graphic, design, resolution, appear, consistent, sound, standard
      界面 图标 主题 品牌
    ignore: look up, look for, look at, color code, colour code
    questions:
      - Which style guide or mock-up is the reference?
      - Who approves the look, and on which screens?
      - 以哪份设计规范或原型为准？
      - 由谁验收外观，覆盖哪些页面？
  availability:
    strong: |
      availability of the system, system availability, high availability, highly available, uptime, up time, downtime, down time
      24/7, 24x7, 24 x 7, 24 hours a day, 24 hours per day, 0 days a week, 0 days per week, 0 days a year, 0 days per year
      0% of the time, available for use, available 0, available at all times, available during, always be available, outage
      mtbf, time between failure, service interruption, around the clock, 0% availability, availability of 0, be reliable, reliability
      available between, be operational 0, be online
      be down, 0% available, available all, available on a 0, 0 hours a day, remain available, all year, every day of the year
      be available to all users, accessible 0, accessible at all times, available at any time, accessible at any time, be unavailable for more
      可用性 可用率 高可用 7x24 7×24 7*24 全天候 不间断 宕机 停机 无故障 稳定运行 连续运行 稳定性 可靠性 服务中断 稳定可靠
    medium: |
      availability, be available, reliable, at all times, be unavailable, service level, sla, interruption
      any time, anytime, scheduled maintenance, 0% of the year
      0 hour support, day and night, seven days
      稳定 可靠 0小时
    weak: unavailable, business hours, be accessible, continuously, stable, 可用 中断
    ignore: be available to, be available in, be available for download, be accessible by, 稳定排序
    questions:
      - What share of the time must it and during which hours?
      - Does planned maintenance count, and over what period is it measured?
      - 可用率要达到多少，覆盖哪些时段？
      - 计划内维护是否计入，按多长周期统计？
  fault_tolerance:
    strong: |
      fault tolerant, fault tolerance, failover, fail over, fail safe, disaster, single point of failure, continue to operate
      continue operating, continue to function, continue to work, data loss, loss of data, recover from, robust, robustness
      resilient, redundancy, gracefully, power failure, hardware failure, system failure, server failure, network failure, degraded mode
      lose data, lose any data, rto, rpo, offline mode, single failure
      remain operational, remain functional, not crash, never crash, not fail, be restored, be recovered, be backed up, back online
      connection is lost, connection is unavailable, loss of connection, connection loss, system crash, server crash, case of failure
      event of a failure, not be lost, not lose, power outage, power loss, recoverable, exception handling, error handling, operate offline, work offline
      容错 容灾 灾备 故障恢复 故障转移 自动恢复 自动切换 单点故障 数据丢失 不丢失 不得丢失 降级 熔断 健壮 冗余 断电 断网 异常恢复 不影响其他
    medium: |
      failure, crash, fault, recover, recovery, backup, back up, redundant, tolerate, malfunction, corruption, rollback, withstand
      故障 崩溃 备份 回滚
    weak: fail, restore, retry, offline, lost, in the event, restart, 恢复 重试 失败 异常 幂等 重启
    questions:
      - Which failures must it survive, and how much data and time may be lost?
      - How will recovery be tested, and who is told of a failure?
      - 需要承受哪些故障，最多允许丢失多少数据、中断多久？
      - 如何演练恢复，故障时通知谁？
  scalability:
    strong: |
      scalable, scaleable, scalability, scale to, scale up, scale out, scale horizontally, concurrent user, simultaneous user, concurrent session
      concurrent connection, simultaneous connection, concurrent request, 0 concurrent, 0 simultaneous, 0 user, 0 customer
      0 million, number of users, support 0, handle 0, support up to, handle up to, capable of supporting, capable of handling
      capable of processing, expected to grow, next 0 year, peak load, support at least, handle at least
      support multiple users, support multiple remote, many users, more users, users at the same time, users at a time, users simultaneously, users concurrently
      large number of, growing number, increasing number, increased number, future growth, shall scale, must scale, should scale
      accommodate 0, maximum number of users, thousands of, millions of
      support a maximum, support a minimum, support more, additional servers, new servers
      并发用户 并发数 并发量 高并发 0并发 0个并发 同时在线 水平扩展 横向扩展 扩容 伸缩 可扩展 万用户 0个用户 0名用户 万条 百万级 千万级 亿级
    medium: |
      capacity, growth, grow, concurrent, concurrently, simultaneous, simultaneously, increase in, 0 year, workload, 0 tb, 0 transaction
      accommodate, network traffic, 0 record, high volume, large amount, large volume, expansion
      并发 容量 数据量 用户量 负载 集群
    weak: handle, volume, increase, up to 0, at the same time, per day, expand, unlimited, 0 gb, minimum of, 增长 海量 峰值
    ignore: one user, one customer, support one, handle one, 并发送 并发布 并发出 并发起 并发放
    questions:
      - How many users and records at launch, and in three years?
      - Which response times must still hold at that size?
      - 上线时和三年后的用户数、数据量各是多少？
      - 达到该规模时，响应时间需保持在什么水平？
  maintainability:
    strong: |
      maintainable, maintainability, easy to maintain, easy to modify, easy to extend, easily modified, easily maintained, easily updated
      modular, extensible, extensibility, coding standard, coding convention, source code, test coverage, code coverage, unit test
      testable, well documented, without code change, without changing, without recompiling, reusable, loosely coupled
      maintenance release, new release, technical debt, refactor
      design pattern, best practice, new functionality, new feature, future release, future version, easy to update, easy to change
      easy to add, easily extended, easily added, easily changed, easily upgraded, be extended, be upgraded, upgradeable, upgradable
      code shall, code must, code should, naming convention, bug fix, mttr, time to repair, modifiable, modifiability, testability
      modularity, reusability, supportability, object oriented, software update, easy maintenance
      maintenance cost, maintenance budget, application updates, system updates, new technology, without any change, be easy to test
      可维护 易维护 易于维护 便于维护 模块化 低耦合 解耦 代码规范 编码规范 单元测试 自动化测试 覆盖率 可测试 二次开发 易于扩展 便于扩展 无需修改代码 硬编码
    medium: |
      maintenance, be documented, documentation, upgrade, patch, architecture, future, codebase, plug in
      lifecycle, life cycle, defect, bug, reuse, extend, debug, maintainer, programmer, once a year
      扩展性 注释 重构 架构 配置化 分层 迁移脚本
    weak: configurable, release, be updated, be modified, be maintained, developer, version, flexible, every year, 维护 升级 代码 扩展
    questions:
      - Which changes are expected, and how long may one take?
      - Who will maintain it, and how is this checked in review?
      - 预计会有哪些变更，每次允许花多长时间？
      - 由谁维护，评审时如何检查？
  portability:
    strong: |
      portable, portability, cross platform, platform independent, be ported, multiple platform, any platform, different platform
      different operating system, multiple operating system, any operating system, android and ios, ios and android, windows and linux
      major browser, browser independent, modern browser, mobile device
      any device, different device, all platform, various platform, other platform, all browser, any browser, any web browser
      different browser, windows and mac, mac and windows, linux and windows, variety of platform, os independent, mobile and desktop, desktop and mobile
      跨平台 可移植 移植 多平台 主流浏览器 兼容性 国产化 多种操作系统 多端
    medium: android, ios, macos, mac os, tablet, smartphone, responsive design, 兼容 适配 安卓 鸿蒙 移动端
    weak: linux, windows, chrome, firefox, safari, 浏览器 操作系统
    questions:
      - Which platforms and versions, exactly?
      - Must every function work on each of them?
      - 具体需要支持哪些平台和版本？
      - 是否所有功能都要在每个平台上可用？
  operational:
    strong: |
      interface with, interoperate, interoperable, interoperability, compatible with, compatibility, run on, run under, operate on
      operate in, operate within, operate with, operating system, operating environment, internet explorer, netscape, web browser
      be installed, be deployed, be hosted, be written in, be developed, be implemented in, be implemented using, be built
      existing hardware, sql server, application server, web server, database management system, dbms, hardware requirement
      shall work, must work, should work, be web based, open source, operating temperature, be operated, function on
      available for distribution, available for licensing, be integrated, be used in, be used on, be accessed using, be accessed via
      be accessed through, be accessible via, be accessible through, be accessible using, be run, be coded, be programmed, programming language
      internet connection, client server, relational database, computer equipment, disk space, of ram, installable, existing system
      legacy system, external system, technical support, be delivered, office environment
      operational with, operational on, operational in, database will be used, database shall be used, shall interface, must interface
      运行环境 部署在 部署于 运行在 运行于 私有化部署 容器化 硬件要求 软件环境 开发语言 技术栈 部署
    medium: |
      integrate with, integration with, environment, hardware, browser, install, installation, oracle, mysql, postgresql, java, unix
      linux, windows, docker, kubernetes, infrastructure, third party, protocol, firefox, chrome, microsoft, legacy, operate
      compatible, middleware, technology, 0 kg, power consumption, power supply, ldap, intranet, workstation, be supported
      shall use, must use, should use, shall utilize, php, javascript, apache, tomcat, sql, tcp, soap, web service
      web based, processor, internet access, data format, file format, operating, framework, plugin, backward compatible
      be encoded, codec
      对接 安装 运维 中间件 硬件
    weak: |
      server, database, internet, network, xml, html, http, api, existing, computer, run, integrate, utilize, standard, license, equipment, budget, cost
      集成 服务器 数据库 协议 环境
    questions:
      - Which systems, versions and environments, exactly?
      - Who runs the other side, and what happens when it is down or changes?
      - 具体涉及哪些系统、版本和运行环境？
      - 对方系统由谁负责，它不可用或变更时如何处理？
  legal:
    strong: |
      law, legal, legally, legislation, regulation, regulatory, statutory, gdpr, hipaa, pci, sarbanes, sox, ccpa, ferpa, copyright
      data protection act, intellectual property, jurisdiction, court, accounting standard
      data protection, privacy act, disabilities act, license agreement, licence agreement, gpl, patent, trademark
      terms and conditions, be licensed, lawful, illegal, liability, disclaimer
      法律 法规 合规 监管要求 个人信息保护法 网络安全法 数据安全法 等保 等级保护 版权 著作权 知识产权 国家标准 行业标准 依法
    medium: |
      comply, compliance, compliant, conform, adhere, in accordance with, iso, ieee, iec, licensing, certification, terms of use
      federal, be retained, be kept for, retention period, mandated, governing
      符合 遵守 遵循 条例 许可证 备案 服务条款
    weak: policy, standard, guideline, act, consent, retention, rule, requirement, meet, 规定 规范 标准 政策
    questions:
      - Which law or standard applies, in which version and regions?
      - What evidence of compliance is needed, and who signs it off?
      - 适用哪部法规或标准，哪个版本、哪些地区？
      - 需要哪些合规证据，由谁确认？
