# Cues for the qualities that users meet. English cues match in any inflection, with or without articles; 0 stands for any number.
# Of each language's questions, the first asks for a target and the last for its conditions.
qualities:
  performance:
    strong: |
      response time, load time, loading time, processing time, reaction time, execution time, turnaround time, latency, throughput
      within 0 second, within 0 sec, within 0 s, 0 ms, 0 millisecond, in 0 second, under 0 second, than 0 second, exceed 0 second, most 0 second
      of 0 second, under 0 minute, than 0 minute, than 0 min, in 0 minute, within 0 minute, transactions per second, requests per second
      per second, frame rate, fps, be fast, be quick, be responsive, respond fast, respond quickly, load quickly, load fast, timely manner
      high performance, cpu usage, memory usage, no longer than, no later than 0, noticeable delay, p95, p99, good performance, acceptable time
      reasonable time, reasonable amount of time, 0 seconds or less, every 0 second, less than a second, within a second, time to load
      load within, respond within, respond in, without delay, minimal delay, be efficient, refresh rate, data rate, bit rate
      degradation of performance, performance degradation, high speed, transfer rate, peak hours, be instantaneous, be fast enough, fast enough
      fast response, quick response, fast loading, load faster, too slow, too long to, be slow, not take more than, not take longer
      take no more than, take no longer, take at most, 0 secs, 0 seconds, 0 microsecond, 0 us, 0 msec, 0 nanosecond, under 0 s, than 0 s, in 0 s
      below 0 s, exceed 0 s, exceed 0 minute, few seconds, matter of seconds, 0 minutes or less, startup time, start up time, boot time
      access time, retrieval time, search time, query time, download time, upload time, refresh time, transaction time, round trip time
      setup time, set up time, cycle time, completion time, run time of, time taken, elapsed time, minimum time, short time, shortest time
      minimum delay, maximum delay, no delay, without any delay, noticeable lag, no lag, without lag, jitter, packet loss, bit error rate, per sec
      frames per, transactions per, requests per, queries per, messages per, cpu load, cpu utilization, cpu utilisation, processor load
      processor usage, memory consumption, memory footprint, memory margin, memory leak, of memory, resource usage, resource consumption
      system resources, battery life, battery consumption, slow down, performance requirement, system performance, performance shall
      improve performance, optimal performance, acceptable performance, perform well, perform efficiently, run smoothly, run efficiently
      work efficiently, accuracy of, precision of, accurate to, be precise, of second, much time, little time, less time, long time to
      too much time, time efficient, as fast as, as quickly as, no waiting, without waiting, couple of seconds
      响应时间 响应速度 加载时间 加载速度 处理速度 处理时间 运行速度 查询速度 启动时间 吞吐量 吞吐 秒内 秒以内 秒之内 毫秒 小于0秒 超过0秒 低于0秒
      高性能 低延迟 帧率 卡顿 qps tps 快速响应 响应迅速 响应要快 速度快 速度要快 内存占用 资源占用 占用率 性能要求
    medium: |
      performance, fast, quickly, faster, rapid, promptly, slow, bandwidth, 0 hz, 0 mbps, 0 kbps, within 0 hour, efficient, efficiently
      utilization, maximum time, average time, take more than, take less than, be accurate, be processed within, 0 mb, lag, wait time
      waiting time, responsiveness, caching, optimized for, 0 khz, 0 mhz, 0 kb, 0 gbps, 0 mbit, 0 kbit, be real time, be done within
      be completed within, complete within, finish within, finish before, be updated within, freeze, smoothly, speed of system, fastest, rapidly
      instantaneous, decimal place, every hour, every 0 minute, overhead, not exceed 0, be immediate, wait more than, wait longer, wait for more
      consume, speedy, swift, lightweight, 0 s
      性能 延迟 时延 0秒 分钟内 每秒 流畅 快速 迅速 高效 带宽 准确率 精度
    weak: |
      quick, speed, delay, real time, 0 minute, respond, immediately, timely, per hour, cpu, memory, complete in, maximum, take, at most, accuracy
      precision, instantly, cache, per minute, optimize, optimise, asynchronous, amount of time, better than, not exceed, wait, waiting, timeout
      start up, battery, compress, response, load, loading, second, resource, instant, right away, size of, refresh, duration, query, smooth
      速度 实时 耗时 及时 效率 响应
    ignore: |
      performance indicator, performance review, performance report, their performance, student performance, employee performance
      sales performance, academic performance, performance evaluation, performance appraisal, performance data, performance metric
      performance statistics, fast food, fast forward, speed limit, train speed, vehicle speed, wind speed, line speed, take place
      take into account
    questions:
      - Within how many seconds, and for what share of requests?
      - At what load and data size must this hold, and where is it measured?
      - 应在多少秒内完成，需覆盖多大比例的请求？
      - 该指标在多大负载和数据量下成立，在哪里测量？
  security:
    strong: |
      security, be secure, securely, encrypt, encryption, decrypt, unauthorized, unauthorised, authorized user, authorised user, only authorized
      only authorised, authorized personnel, access control, access right, confidential, confidentiality, privacy, malicious, virus, malware
      attack, intrusion, vulnerability, injection, cross site, denial of service, firewall, ssl, tls, https, aes, plain text password, two factor
      multi factor, data integrity, tamper, penetration test, hacker, be authenticated, only be accessed, only be accessible, restrict access
      deny access, prevent access, role based, audit trail, failed login, sensitive data, sensitive information, phishing, csrf, xss, owasp, abuse
      only be changed, only be modified, only be viewed, only be visible, only be available, only be performed, only allow authorized
      limit access, not be able to access, not have access, not be accessible, cannot access, password policy, strong password, password protected
      password should be, password must contain, be protected, be kept private, threat, spyware, breach, non repudiation, brute force
      unsuccessful login, invalid login, login attempt, log in attempt, session timeout, of inactivity, be locked, be anonymized
      secure connection, secure server, secure socket, private information, private data, privacy policy, no access to, be kept confidential
      be authorized, be authorised, authorized person, authorised person, authorized people, authorized staff, authorised personnel
      unauthenticated, authenticated user only, only authenticated, only logged in, only by administrator, only by admin, only by authorized
      only to authorized, accessible only, visible only to, only accessible, only have access, only be able to access, only access
      only be allowed, only be edited, only be deleted, only be seen, only be used by, restricted access, access be restricted, access shall be
      levels of access, access privilege, access permission, access restriction, least privilege, need to know, separation of duties, gain access
      illegal access, improper access, not allow access, not be allowed to access, not be able to see, not be able to view, not be able to modify
      not be able to change, not be visible to, not be disclosed, not disclose, not be revealed, never be revealed, not be exposed, not expose
      not be shared with, not share, require authentication, require password, require login, require users to log in, shall log in before
      shall login before, log in before, login before, be logged in to, verify identity, identity verification, authentication mechanism
      authentication method, strong authentication, biometric, captcha, 2fa, mfa, lock account, lock out, lockout, account lock, failed attempt
      unsuccessful attempt, incorrect attempt, wrong attempt, consecutive failed, password shall, password expire, password complexity
      password length, password strength, change password every, passwords be, session shall expire, session shall time out, session expire
      idle for, automatically log out, automatically logged out, be logged out after, be hashed, salted, plaintext, clear text, cleartext
      cryptographic, cryptography, cipher, digital signature, digitally signed, sha, rsa, ssh, vpn, ipsec, secure channel, secure protocol
      secure manner, secure way, secure communication, secure storage, secure access, secure login, secure payment, secure transaction
      secure environment, secured, be masked, anonymity, pseudonym, protect against, protect from, protect data, protect user, protect personal
      protect itself, protected from, protected against, safeguard, eavesdropping, spoofing, hacking, hack, intruder, trojan, ransomware, ddos
      exploit, theft, stolen, misuse, leakage, data leak, integrity of data, data be safe, be kept safe, be kept secret, be safe from, be audited
      auditable, unalterable, personal information shall, personal data shall, information practices, in plain text, incorrect data, invalid data
      only valid data, integrity of, nobody except, no one except, no one else, nobody else, no other user, not be possible to alter
      not be possible to modify, not be altered, not be tampered, cannot be altered, harmful, sanitize, sanitise, validate all input
      input validation, according to their role, based on their role, based on role, user rights, admin rights, administrator rights
      administrative rights, own password, unique login, valid username, valid password, valid credentials, wrong password, wrong pin
      安全性 加密 脱敏 未授权 未经授权 越权 访问控制 权限控制 隐私 保密 机密 泄露 泄漏 攻击 注入 漏洞 病毒 恶意 防火墙 篡改 明文 加盐 双因素
      多因素 暴力破解 数据安全 信息安全 网络安全 敏感信息 敏感数据 最小权限 安全可靠 保证安全 确保安全
    medium: |
      secure, authenticate, authentication, authorize, authorise, authorization, authorisation, privilege, protect, credential, hash, fraud
      access level, single sign on, disclose, only valid, restricted to, not be stored, not store, not be shared, not reveal, auditing, audit log
      inactivity, username and password, user name and password, valid login, corrupt, reveal, personal data, be logged with, access to data
      only by, secret, sensitive, be private, be verified, be traceable, accountability, trusted, compromise, not be allowed, not allow any
      security question, be recorded with, harm, injury, hazard, user authentication, be restricted to, only registered, be denied, plain text
      access to the system, direct access, with third parties, to third parties, worm, shall be logged in to, nobody, cannot edit, cannot modify
      cannot delete, cannot view, cannot see, not edit, not modify, not be able to edit, not be able to delete, all activities, all actions
      activity log, keep log, be blocked, their own data, own data, unattended, log user off, log user out, cookie, be validated
      shall authenticate, of other users, another user's
      安全 鉴权 认证 授权 密钥 哈希 防护 完整性 审计 身份验证
    weak: |
      access, restrict, private, login, log in, logged in, audit, certificate, personal information, invalid, session, safety, safe, integrity
      permission, protection, revoke, identity, can only, have access, anonymous, password, inactive, not be able to, shall never, read only
      be logged, pin, alter, validate, verify, log off, logout, token, sign in, allowed to, be permitted, personal, login id, identification
      block, expire, expose
      密码 权限 防止 保护 令牌 会话
    ignore: |
      security deposit, social security, security guard, security officer, security camera, security code, heart attack, protected area
    questions:
      - Which data and actions must be protected, from whom, and to what standard?
      - What happens on a refused attempt, and is it recorded?
      - 需要保护哪些数据和操作，防范谁，依据什么标准？
      - 访问被拒绝时如何处理，是否留存记录？
  usability:
    strong: |
      usability, usable, easy to, ease of use, intuitive, intuitively, user friendly, self explanatory, learn to use, learn how, learning curve
      learnable, without training, no training, training time, minimal training, understandable, successfully use, use the product, 0 click
      accessibility, wcag, screen reader, disability, color blind, colour blind, visually impaired, simple to, first attempt, first time user
      novice, satisfied, satisfaction, user experience, online help, context sensitive, productivity, without assistance, without help
      plain language, easy for, untrained, be easy, be simple, little or no, little to no, prior knowledge, prior experience, technical knowledge
      computer skills, computer literate, non technical, inexperienced, without instruction, without reading, mouse click, be accessible to people
      be clear, be understood, self explaining, friendly, ease of, learnability, simplicity, keyboard only, foreign language, multiple language
      different language, native language, localization, localisation, internationalization, one click, single click, 0 mouse click
      point and click, easy navigation, easily navigate, easily find, easily understand, easily understood, easily understandable, easily learned
      easily accessible, easily usable, easily used, easily readable, easily identifiable, easily recognizable, easily locate, easily navigable
      easily navigated, easier to, simple and, and simple, simple interface, simple user interface, simple enough, clear and, and clear
      be concise, be obvious, be self evident, self descriptive, be straightforward, be convenient, be comfortable, be legible, be readable
      be meaningful, be helpful, be informative, comprehensible, unambiguous, ergonomics, user centered, user centred, operability, memorable
      easy access, easy and, with ease, minimal effort, minimum effort, little effort, without difficulty, without any difficulty
      without confusion, not confuse, confusion, frustrate, frustration, cognitive load, training period, training required, require training
      require any training, need training, special training, formal training, basic training, without any training, after training, hour training
      day training, learning time, time to learn, able to learn, quick to learn, be productive, become proficient, proficient, get used to
      no experience, no prior, no previous, computer experience, computer knowledge, basic knowledge, basic computer, technical background
      technical skill, technical expertise, level of experience, expert user, experienced user, average user, ordinary user, casual user
      first time visitor, first time use, first use, on first try, read manual, without consulting, without referring, without any help
      without any assistance, without guidance, need to read, need to remember, have to remember, all ages, year old, years of age, elderly
      senior citizen, general public, number of clicks, few clicks, fewer clicks, 0 taps, 0 keystroke, number of steps, few steps, than 0 step
      than 0 screen, keyboard shortcut, keyboard navigation, navigation shall, help menu, help feature, help function, help text
      help documentation, help material, contextual help, built in help, on line help, tool tip, error messages shall, meaningful error
      clear error, informative error, descriptive error, helpful error, avoid making mistakes, avoid mistakes, prevent mistakes, user error
      user mistake, simple language, familiar to, familiar with, technical terms, technical jargon, words and symbols, symbols and words, blind
      deaf, impaired, impairment, handicapped, disabled user, disabled people, special needs, low vision, assistive, alt text, section 508
      high contrast, multilingual, multi lingual, bilingual, several languages, other languages, local language, preferred language, own language
      available in english, be in english, english and, english language, be localized, be translated into, enjoy using, like using, enjoyable
      users surveyed, approval rating, hour of training, minute of training, day of training, week of training, amount of training, 0 pages to
      simple steps, easy steps, never used, one hand, anybody who, anyone who, anyone with, anybody with, by anyone, by anybody
      user's manual shall, easy reach, logically organized, logically organised, organized logically, organised logically, well organized
      well organised
      易用 易用性 好用 易于使用 易于理解 易于操作 易学 易懂 上手 友好 操作简单 简单易 操作方便 操作简便 使用方便 用户体验 无障碍 人性化 无需培训
      学习成本 次点击 屏幕阅读器 色盲 适老 满意度 键盘操作
    medium: |
      easy, easily, understand, readable, legible, mistake, terminology, convenient, familiar, comfortable, confusing, user manual, user guide
      tooltip, effort, naturally, helpful, jargon, shall be used by, locale, be translated, customization, customizable, help page, help section
      help file, help facility, error rate, remember how, enjoy, spanish, french, informative, meaningful, 0 step, effortless, straightforward
      beginner, familiarity, how to use, navigate through, user preference, feedback to the user, user guide shall, guide the user, give feedback
      visual feedback, clearly visible, distinguishable, recognizable, recognisable, be labelled, be labeled, consistent terminology, shortcut
      wizard, faq, be learned, german, chinese, arabic, be used by people, be used by anyone, new user shall, nomenclature, able to use
      of training, conventions, interactive, logically, wording, polite, progress indicator, progress bar, instructions shall, step by step
      guidance, reachable, at glance, learn, understanding, comprehend, frequently used, accessible to users with
      直观 便捷 培训 可读 误操作 多语言 帮助文档 引导 键盘
    weak: |
      simple, help, clear, english, instruction, consistent, error message, use the system, survey, word, guide, language, keyboard, navigation
      successfully, age of, drop down, hint, difficulty, tutorial, training, clearly, personalize, be visible, menu, label, feedback, brief
      logical, explain, explanation, assist, step, click, experience, skill, knowledge, people, manual, navigate, remember, natural, interaction
      be used by
      简单 方便 清晰 提示
    ignore: |
      training course, training program, training record, training plan, training data, customer satisfaction survey, personalize content
      help button, help desk
    questions:
      - Which task should which users finish, how fast and with how much training?
      - Who takes part in the test, and what counts as success?
      - 哪类用户应在多长时间内、经多少培训完成哪项任务？
      - 由哪些用户参与测试，怎样算通过？
  look_and_feel:
    strong: |
      look and feel, look & feel, appearance, color scheme, colour scheme, attractive, appealing, aesthetic, aesthetically, style guide
      visual style, visual design, corporate identity, corporate color, branding, look professional, appear professional, professional look
      interface guideline, interface standard, ui guideline, must appear, should appear to, must look, look like, consistent look, modern look
      consistent user interface, beautiful, elegant, should feel, standards for user interface, standards for interface, user interface standard
      user interface guideline, design guideline, company logo, company color, corporate logo, background color, font size, same look
      uniform look, clean look, eye catching, be colorful, be pleasing, screen resolution, consistent layout, consistent design, offensive to
      offend, appeal to, similar format, same format, consistent format, same layout, similar layout, consistent style, color palette
      colour palette, color theme, colour theme, color combination, same color, same colour, bright color, soft color, neutral color
      company's color, brand color, brand identity, brand guideline, brand image, corporate image, corporate style, corporate design
      corporate branding, house style, style sheet, stylesheet, design language, design system, material design, flat design, modern design
      clean design, simple design, minimalist, minimalistic, professional design, professional appearance, attractive design, graphic design
      interface design, ui design, screen design, page design, visual identity, visual appearance, visual consistency, visual appeal
      visually appealing, visually consistent, typeface, arial, helvetica, times new roman, sans serif, font shall, font type, font style
      same font, rounded corners, white space, simple look, similar look, common look, standard look, look similar, look same, look good
      look modern, look and, feel like, feel of, shall resemble, shall mimic, same style, similar style, same design, same theme, common layout
      standard layout, uniform layout, layout shall, design shall be, colors shall, colours shall, logo shall, be consistent across
      consistent across all pages, consistent throughout, consistent appearance, consistent theme, consistent interface, be uniform, uncluttered
      cluttered, clutter, sleek, stylish, colourful, colorful, pleasing, pleasant, inviting, welcoming, cheerful, playful, tasteful, good looking
      nice looking, professional looking, be professional, be modern, be fun, impression, attract, nice design, good design, feeling of
      human interface guideline, dark background, white background
      美观 界面风格 视觉风格 设计风格 风格统一 风格一致 配色 色调 外观 视觉设计 视觉规范 界面简洁 简洁大方 好看 设计规范
    medium: |
      logo, font, color, colour, professional, look, feel, style, layout, theme, the interface must, user interface should, animation, modern
      typography, conservative, authoritative, trustworthy, uniform, resemble, atmosphere, graphical user interface, contrast, each page shall
      every page shall, all pages shall, all screens shall, banner, header and footer, wallpaper, 0 pixel, icons shall, screens shall
      pages shall have, graphics shall, full screen, be centered, be aligned, mood, 3d, artwork, shall simulate, nice, feeling, at top of
      menu bar, be neat, tidy, pretty, colors and, colours and, and colors, and colours
      风格 视觉 字体 颜色 布局 简洁 样式
    weak: |
      user interface, gui, icon, brand, graphic, design, resolution, appear, consistent, sound, standard, graphical, skin, cultural, culture
      visually, background, blue, gui shall, ui shall, template, image of, picture, visual, dark, white, bright, clean, shape, size and, toolbar
      header, footer, align, text shall be, buttons shall be
      界面 图标 主题 品牌
    ignore: |
      look up, look for, look at, color code, colour code, background check, in background, background process, background job, background task
      healthcare professional, medical professional, shall appear in, shall appear on, shall appear when, shall appear as, shall look up
      shall look for
    questions:
      - Which style guide or mock-up is the reference?
      - Who approves the look, and on which screens?
      - 以哪份设计规范或原型为准？
      - 由谁验收外观，覆盖哪些页面？
