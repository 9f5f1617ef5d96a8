# Cues for the qualities that operators meet. English cues match in any inflection, with or without articles; 0 stands for any number.
# Of each language's questions, the first asks for a target and the last for its conditions.
qualities:
  availability:
    strong: |
      availability of the system, system availability, high availability, highly available, uptime, up time, downtime, down time, 24/7, 24x7
      24 x 7, 24 hours per day, 0 days a week, 0 days per week, 0 days a year, 0 days per year, available for use, available at all times
      available during, always be available, outage, mtbf, time between failure, service interruption, around the clock, 0% availability
      availability of 0, be reliable, reliability, available between, be operational 0, be online, be down, 0% available, available all
      available on a 0, 0 hours a day, remain available, all year, every day of the year, be available to all users, accessible 0
      accessible at all times, available at any time, accessible at any time, be unavailable for more, be up, be up and running, up and running
      stay up, stay online, remain online, be running at all times, always available, always be accessible, always accessible, always be online
      always on, continuously available, continuous operation, operate continuously, run continuously, without interruption, uninterrupted
      not interrupt service, non stop, round clock, 24 hrs, 24h, 24*7, 24 7, 24/7/365, 24x7x365, 365 days, all time, at all hours, whole day
      0% of time, 0 percent of time, 0% uptime, 99.5%, 99.9%, 99.95%, 99.99%, 99.999%, five nines, availability shall, service availability
      availability rate, shall have availability, be available for at least, be available at least, be available from 0, be available every
      be available on weekdays, be available online, available to users 0, accessible during, operational during, be offline for
      be unavailable for, unavailability, out of service, go down, maintenance window, planned maintenance, mean time to failure, mttf
      failure rate, probability of failure, be stable, dependable, highly reliable, service level agreement, available 24, available 99
      24 hour a day, not be offline, never be offline, be shut down for, down for maintenance, hours per month, hours a month, minutes per month
      minutes a month, hours per year, hours a year, minutes per year, anytime anywhere, anytime and anywhere, any time from anywhere
      any time and anywhere, at any time of day
      可用性 可用率 高可用 7x24 7×24 7*24 全天候 不间断 宕机 停机 无故障 稳定运行 连续运行 稳定性 可靠性 服务中断 稳定可靠
    medium: |
      be available, reliable, at all times, be unavailable, service level, sla, interruption, scheduled maintenance, 0% of the year
      0 hour support, day and night, seven days, working hours, business hours, office hours, operating hours, opening hours, weekends, reliably
      stability, whenever needed, 99%, at any time of, 100% of time, available 0
      稳定 可靠 0小时
    weak: |
      unavailable, be accessible, continuously, stable, availability, any time, anytime, 24 hours, all day, night, from anywhere, accessible
      shut down, always
      可用 中断
    ignore: |
      be available to, be available in, be available for download, be accessible by, check availability, view availability, room availability
      seat availability, stock availability, product availability, their availability, be down to, be up to, within 24 hours, be up to date
      be available for distribution, be available for purchase, be available for sale, be available on request, be available when, be available if
      稳定排序
    questions:
      - What share of the time must it be up, and during which hours?
      - Does planned maintenance count, and over what period is it measured?
      - 可用率要达到多少，覆盖哪些时段？
      - 计划内维护是否计入，按多长周期统计？
  fault_tolerance:
    strong: |
      fault tolerant, fault tolerance, failover, fail over, fail safe, disaster, single point of failure, continue to operate, continue operating
      continue to function, continue to work, data loss, loss of data, recover from, robust, robustness, resilient, redundancy, gracefully
      power failure, hardware failure, system failure, server failure, network failure, degraded mode, lose data, lose any data, rto, rpo
      offline mode, single failure, remain operational, remain functional, not crash, never crash, not fail, be restored, be recovered
      be backed up, back online, connection is lost, connection is unavailable, loss of connection, connection loss, system crash, server crash
      case of failure, not be lost, not lose, power outage, power loss, recoverable, exception handling, error handling, operate offline
      work offline, continue working, continue running, continue functioning, keep working, keep running, keep operating, still work
      still function, still operate, still be able to, resume operation, resume normal, resume from, shall recover, recover automatically
      automatically recover, automatic recovery, data recovery, crash recovery, error recovery, recovery time, recovery point, recovery plan
      recovery mechanism, recoverability, restore data, restore from backup, restored from, last saved state, last known good, consistent state
      previous state, safe state, roll back, rolled back, no data shall be lost, data be lost, without losing, without loss, no loss of
      loss of information, loss of power, loss of service, loss of communication, link be lost, network be lost, network be down
      network be unavailable, server be down, server goes down, server fails, system fails, component fails, node fails, database fails
      internet be unavailable, without internet, without network, no internet connection, operate in offline, power cut, power goes, disk failure
      software failure, component failure, database failure, communication failure, node failure, after failure, after crash, upon failure
      on failure of, event of failure, event of crash, failure of one, failure of any, failure of single, single fault, single point failure
      unexpected shutdown, unexpected error, unexpected input, abnormal termination, terminate abnormally, without crashing, cause crash
      not cause system to, handle errors, handle exceptions, handle failures, tolerant, shall tolerate, shall survive, resilience, resiliency
      graceful, failsafe, fallback, fall back to, hot standby, standby server, backup server, backup copy, backup system, backup and, daily backup
      regular backup, automatic backup, periodic backup, backups shall, be replicated, be mirrored, raid, be redundant, self healing, watchdog
      case of any error, case of error, case of any failure, connection breaks, connection drops, connection fails, connection is interrupted
      copy of database, breakdown, not hang, not freeze, not stop working, not close unexpectedly, unexpectedly
      容错 容灾 灾备 故障恢复 故障转移 自动恢复 自动切换 单点故障 数据丢失 不丢失 不得丢失 降级 熔断 健壮 冗余 断电 断网 异常恢复 不影响其他
    medium: |
      failure, crash, fault, recover, recovery, backup, back up, redundant, tolerate, malfunction, corruption, rollback, withstand, take over
      standby, invalid input, bad input, erroneous, corrupted, be lost, disruption, switchover, shall continue to, replication, able to recover
      be resumed, unfinished, be undone, interrupted, survive, data consistency, atomic
      故障 崩溃 备份 回滚
    weak: |
      fail, restore, retry, offline, lost, in the event, restart, error, exception, break, resume, copy of, disk, incomplete, reconnect
      disconnected, continue, lose, loss, damage
      恢复 重试 失败 异常 幂等 重启
    ignore: |
      recover password, recover their password, recover forgotten, recover lost password, password recovery, able to recover forgotten
      able to recover password, able to recover their password
    questions:
      - Which failures must it survive, and how much data and time may be lost?
      - How will recovery be tested, and who is told of a failure?
      - 需要承受哪些故障，最多允许丢失多少数据、中断多久？
      - 如何演练恢复，故障时通知谁？
  scalability:
    strong: |
      scalable, scaleable, scalability, scale to, scale up, scale out, scale horizontally, concurrent user, simultaneous user, concurrent session
      concurrent connection, simultaneous connection, concurrent request, 0 concurrent, 0 simultaneous, 0 user, 0 customer, 0 million, support 0
      handle 0, support up to, handle up to, capable of supporting, capable of handling, capable of processing, expected to grow, next 0 year
      peak load, support at least, handle at least, many users, more users, users at the same time, users at a time, users simultaneously
      users concurrently, large number of, growing number, increasing number, increased number, future growth, should scale, accommodate 0
      maximum number of users, thousands of, millions of, support a maximum, support a minimum, support more, additional servers, new servers
      scale with, scale down, scale vertically, be scaled, scaling, able to scale, elastic, load balancing, load balancer, expandable
      expandability, be expanded, room for growth, growth of, growth in, growth rate, annual growth, to grow, as it grows, business grows
      increase in number, increase in users, increase in traffic, increase in load, increased load, increased traffic, increased demand
      increasing load, increasing demand, growing demand, demand increases, load increases, number of concurrent, number of simultaneous
      expected to increase, expected to rise, expected to double, twice current, add more servers, additional users, additional nodes
      concurrent access, simultaneous access, concurrent transaction, simultaneous transaction, concurrent call, simultaneous call
      concurrent client, multiple users at, multiple users simultaneously, multiple concurrent, multiple simultaneous, multi user, 0 active user
      0 registered user, 0 visitor, 0 subscriber, 0 client, 0 people at, 0 thousand, 0 billion, hundreds of, unlimited number, any number of users
      cater for 0, serve 0, serve up to, serve at least, store up to, store at least, hold up to, hold at least, capable of storing
      accommodate up to, accommodate at least, shall cope with, able to cope, heavy load, heavy traffic, high load, high traffic, peak traffic
      peak usage, large volume, large amounts of data, high volume, storage capacity, capacity of at least, shall have capacity
      support multiple users, remote users, lots of users, lot of people, many people at, no limit on number, adding more, add more users
      least 0 students, least 0 people, 0 students at
      并发用户 并发数 并发量 高并发 0并发 0个并发 同时在线 水平扩展 横向扩展 扩容 伸缩 可扩展 万用户 0个用户 0名用户 万条 百万级 千万级 亿级
    medium: |
      growth, grow, concurrent, concurrently, simultaneous, increase in, workload, 0 tb, 0 transaction, network traffic, 0 record, large amount
      expansion, years of data, 0 pb, terabyte, petabyte, more servers, minimum of 0 year, least 0 year, no limit, number of users, 0 students
      0 employees, 0 accounts, 0 orders per
      并发 容量 数据量 用户量 负载 集群
    weak: |
      handle, volume, increase, up to 0, at the same time, per day, expand, unlimited, 0 gb, minimum of, capacity, 0 year, simultaneously
      accommodate, able to handle, at once, lot of, large, demand, additional
      增长 海量 峰值
    ignore: |
      one user, one customer, support one, handle one
      并发送 并发布 并发出 并发起 并发放
    questions:
      - How many users and records at launch, and in three years?
      - Which response times must still hold at that size?
      - 上线时和三年后的用户数、数据量各是多少？
      - 达到该规模时，响应时间需保持在什么水平？
  maintainability:
    strong: |
      maintainable, maintainability, easy to maintain, easy to modify, easy to extend, easily modified, easily maintained, easily updated, modular
      extensible, extensibility, coding standard, coding convention, source code, test coverage, code coverage, unit test, testable
      well documented, without code change, without changing, without recompiling, reusable, loosely coupled, maintenance release, new release
      technical debt, refactor, design pattern, best practice, new functionality, new feature, future release, future version, easy to update
      easy to change, easy to add, easily extended, easily added, easily changed, easily upgraded, be upgraded, upgradeable, upgradable
      naming convention, bug fix, mttr, time to repair, modifiable, modifiability, testability, modularity, reusability, supportability
      object oriented, software update, easy maintenance, maintenance cost, maintenance budget, system updates, new technology, without any change
      be easy to test, be maintained by, easily maintainable, easily modifiable, easily changeable, easily configurable, easily configured
      easily replaced, easily extendable, easily extensible, easily updatable, easily upgradable, easily adapted, easily adaptable, easily fixed
      easily tested, easy to upgrade, easy to fix, easy to debug, easy to test, easy to adapt, easy to configure, easy to replace
      easier to maintain, ease of maintenance, low maintenance, minimal maintenance, extendable, extendible, updatable, updateable, changeable
      adaptable, adaptability, replaceable, be replaced without, serviceable, serviceability, configurability, highly configurable, be flexible
      flexibility, future proof, without modifying, without modification, without rewriting, without recompilation, without reprogramming
      without programming, without redeploying, without redesign, without affecting other, without affecting existing, without major
      minimal change, minimal modification, little change, code change, changes to code, change code, modify code, modifying code, hard coded
      hardcoded, configuration file, future change, future enhancement, future development, future extension, future expansion
      future modification, future requirement, future update, future maintenance, new module, additional feature, additional functionality
      new requirement, changing requirement, business rules change, rules change, in modules, separate modules, independent modules
      modular design, component based, layered architecture, separation of concerns, loose coupling, low coupling, cohesion, mvc, cyclomatic
      lines of code, code quality, code review, code comment, be commented, well commented, well structured, coding style, coding guideline
      programming standard, misra, javadoc, technical documentation, developer documentation, design documentation, system documentation
      api documentation, be fully documented, automated test, regression test, test suite, continuous integration, version control
      static analysis, new developer, other developers, development team, fix defect, fix bug, bugs shall, defects shall, be fixed within
      be repaired, be corrected within, person days, man hours, days of work, development effort, upgrades shall, releases shall, patches shall
      regular updates, periodic updates, life span, lifespan, service life, design life, life expectancy, in service for, addition of new feature
      not affect other, independent components, separate components, further development, further improvement, future improvement
      other programmers
      可维护 易维护 易于维护 便于维护 模块化 低耦合 解耦 代码规范 编码规范 单元测试 自动化测试 覆盖率 可测试 二次开发 易于扩展 便于扩展
      无需修改代码 硬编码
    medium: |
      be documented, documentation, upgrade, architecture, codebase, plug in, lifecycle, life cycle, reuse, debug, maintainer, programmer
      once a year, be configurable, be modified easily, diagnose, troubleshoot, troubleshooting, log file, lifetime, software module, code shall
      updates shall, maintenance team, adding new, improvement, enhancement, code be
      扩展性 注释 重构 架构 配置化 分层 迁移脚本
    weak: |
      configurable, release, be modified, version, flexible, every year, defect, bug, extend, be extended, future, maintenance, patch
      be maintained, in future, diagnostic, be supported for, module, component, modification, developer, later, independent, test, structure
      维护 升级 代码 扩展
    ignore: |
      zip code, postal code, bar code, qr code, error code, reason code, discount code, promo code, product code, area code, access code
      verification code, country code, status code
    questions:
      - Which changes are expected, and how long may one take?
      - Who will maintain it, and how is this checked in review?
      - 预计会有哪些变更，每次允许花多长时间？
      - 由谁维护，评审时如何检查？
  portability:
    strong: |
      portable, portability, cross platform, platform independent, be ported, multiple platform, any platform, different platform
      different operating system, multiple operating system, any operating system, android and ios, ios and android, windows and linux
      major browser, browser independent, modern browser, mobile device, any device, different device, all platform, various platform
      other platform, all browser, any browser, any web browser, different browser, windows and mac, mac and windows, linux and windows
      variety of platform, os independent, mobile and desktop, desktop and mobile, port to, porting, be migrated to, be moved to another
      multi platform, multiplatform, platform independence, platform neutral, platform agnostic, hardware independent, device independent
      database independent, operating system independent, independent of operating system, independent of platform, regardless of operating system
      regardless of platform, particular operating system, specific operating system, other operating system, all operating system
      various operating system, several operating system, major operating system, several platform, major platform, variety of devices
      range of devices, multiple devices, various devices, all devices, cross browser, multiple browser, popular browser, common browser
      various browser, all major, windows linux, linux and mac, windows mac, linux mac, unix and windows, windows and unix, android or ios
      ios or android, phones and tablets, smartphones and tablets, mobile browser, mobile friendly, run anywhere, any computer, any machine
      any pc, any mobile, any smartphone, any screen, different server, another server, another platform, another operating system, size of screen
      screen size, different environment, different hardware, different machine
      跨平台 可移植 移植 多平台 主流浏览器 兼容性 国产化 多种操作系统 多端
    medium: |
      android, ios, macos, mac os, tablet, smartphone, responsive design, iphone, ipad, mobile phone, os x
      兼容 适配 安卓 鸿蒙 移动端
    weak: |
      linux, windows, chrome, firefox, safari, console, pc, desktop, laptop, adapt
      浏览器 操作系统
    questions:
      - Which platforms and versions, exactly?
      - Must every function work on each of them?
      - 具体需要支持哪些平台和版本？
      - 是否所有功能都要在每个平台上可用？
  operational:
    strong: |
      interoperate, interoperable, interoperability, compatible with, compatibility, run on, run under, operate on, operate in, operate within
      operate with, operating system, operating environment, internet explorer, netscape, web browser, be installed, be deployed, be hosted
      be written in, be implemented in, be implemented using, be built, existing hardware, sql server, application server, web server
      database management system, dbms, hardware requirement, should work, be web based, open source, operating temperature, be operated
      function on, be integrated, be used on, be accessed using, be accessed via, be accessed through, be accessible via, be accessible through
      be accessible using, be run, be coded, be programmed, programming language, internet connection, client server, relational database
      disk space, of ram, installable, existing system, legacy system, external system, technical support, be delivered, office environment
      operational with, operational on, operational in, database shall be used, must interface, shall integrate with, able to integrate
      be integrated with, shall communicate with, shall interact with, able to interface, interfaces with, interfacing, exchange data with
      work with existing, work on, work under, work in conjunction, function in, function with, function at, function under, operate at
      operate from, operate under, operate between, operate using, shall run, able to run, executable on, be executed on, coexist, co exist
      not interfere with, backwards compatible, backward compatibility, be compatible, be based on open, open standard, be implemented as
      be implemented with, be made using, be created using, be designed using, be built on, be built using, be built with, written in
      developed in, developed using, shall use mysql, shall use oracle, shall use java, shall use sql, mysql, postgresql, oracle database, mongodb
      sqlite, ms access, microsoft access, j2ee, java ee, jvm, jdk, jre, .net, asp.net, c#, html5, node.js, tomcat, iis, websphere, visual studio
      windows xp, windows 0, windows server, windows vista, red hat, ubuntu, solaris, be web application, be desktop application, be standalone
      stand alone application, browser based, thin client, cloud based, on premises, data center, data centre, datacenter, hosted on, hosted by
      deployed on, deployed in, installed on, installed by, installation process, installation shall, installer, be packaged, be distributed as
      be distributed on, be shipped, be downloadable from, app store, require installation, additional software, additional hardware
      special hardware, special software, minimum hardware, system requirements, hardware platform, existing infrastructure, existing network
      existing database, existing equipment, existing software, current hardware, current infrastructure, it department, 0 ghz, gb ram, mb ram
      hard disk, hard drive, free space, physical environment, production environment, working environment, noisy, outdoors, indoors, dim light
      low light, sunlight, ambient temperature, temperature range, waterproof, water resistant, shall withstand, electromagnetic, emc, ip65, ip67
      ip68, shall weigh, weight shall, mass shall, mass of, dimensions shall, shall fit in, shall fit within, shall fit on, be powered by
      power consumption, battery shall last, 0 volt, 0 vdc, 0 vac, 0 watt, within budget, budget of, development cost, shall cost
      total cost of ownership, be completed by, be ready by, be available for distribution, pentium, intel, be made with, front end shall
      back end shall, firebase, django, angular, reactjs, spring boot, laravel, flutter, tcp/ip, or newer, shall connect to existing
      be finished in 0 month, be finished by
      运行环境 部署在 部署于 运行在 运行于 私有化部署 容器化 硬件要求 软件环境 开发语言 技术栈 部署
    medium: |
      integrate with, integration with, hardware, browser, install, installation, oracle, java, unix, linux, windows, docker, kubernetes, firefox
      chrome, microsoft, legacy, operate, middleware, 0 kg, ldap, intranet, shall utilize, php, javascript, apache, sql, tcp, soap, web service
      web based, processor, internet access, data format, file format, framework, plugin, be encoded, codec, python, c++, dust, humidity of
      radiation, vibration, 0 degrees, 0 gram, 0 mm, safari, opera, edge browser, sap, outlook, active directory, rest api, restful, json, odbc
      jdbc, smtp, ethernet, usb, wi fi, lan, aws, azure, cloud, virtual machine, off shelf, cots, shall use standard, shall use existing
      shall only use, be available for download, or higher, or later, or above, project shall, react, front end, back end, frontend, backend
      shall connect to
      对接 安装 运维 中间件 硬件
    weak: |
      server, database, internet, network, xml, html, http, api, existing, computer, run, integrate, utilize, standard, license, equipment, budget
      cost, infrastructure, be supported, protocol, workstation, third party, operating, environment, power supply, technology, be distributed via
      interface to, shall require, compatible, gps, version, connection, printer, deploy, host, vendor, shall use, be connected to
      集成 服务器 数据库 协议 环境
    ignore: |
      shall run report, shall run query
    questions:
      - Which systems, versions and environments, exactly?
      - Who runs the other side, and what happens when it is down or changes?
      - 具体涉及哪些系统、版本和运行环境？
      - 对方系统由谁负责，它不可用或变更时如何处理？
  legal:
    strong: |
      law, legal, legally, legislation, regulation, regulatory, statutory, gdpr, hipaa, pci, sarbanes, sox, ccpa, ferpa, copyright
      data protection act, intellectual property, jurisdiction, accounting standard, data protection, privacy act, disabilities act
      license agreement, licence agreement, gpl, patent, trademark, be licensed, lawful, illegal, liability, disclaimer, required by law, by law
      laws and, legal requirement, legal obligation, legislative, statute, ordinance, directive 0, eu directive, act of 0, act 0, regulator
      regulatory body, government requirement, government standard, government guideline, government policy, federal requirement
      state requirement, tax code, in compliance with, compliant with all, shall abide by, abide by, not violate, violation of, infringe
      infringement, lawsuit, litigation, legal department, pci dss, coppa, fda, fcc, osha, faa, easa, gaap, ifrs, basel, fisma, ada compliant
      ce marking, be certified, be accredited, license terms, licensing terms, licensing requirement, open source license, mit license
      apache license, creative commons, terms of service, right to be forgotten, informed consent, explicit consent, parental consent
      be retained for, retained for 0, audit requirement, code of conduct, code of ethics, industry standard, international standard
      national standard, iso 0, iec 0, en 0, do 178c, do 178b, sil 0, ecss, mil std, national rules, permissive license, permissive licence
      0 or older, age of majority, legal age
      法律 法规 合规 监管要求 个人信息保护法 网络安全法 数据安全法 等保 等级保护 版权 著作权 知识产权 国家标准 行业标准 依法
    medium: |
      comply, compliance, compliant, conform, adhere, in accordance with, iso, ieee, iec, terms of use, federal, be retained, be kept for
      retention period, mandated, governing, shall conform to, shall adhere to, shall satisfy, contractual, ethical, regulated
      authority requirement, governed by, shall comply with, royalty, be compliant with, terms and conditions, licence
      符合 遵守 遵循 条例 许可证 备案 服务条款
    weak: |
      policy, standard, guideline, act, consent, retention, rule, meet, court, licensing, certification, shall meet, shall follow, government
      authority, official, obligation, permit, contract, respect, license
      规定 规范 标准 政策
    ignore: |
      legal name, legal document, legal move, illegal move, legal guardian, tennis court, court date, in law, law firm, law school
    questions:
      - Which law or standard applies, in which version and regions?
      - What evidence of compliance is needed, and who signs it off?
      - 适用哪部法规或标准，哪个版本、哪些地区？
      - 需要哪些合规证据，由谁确认？
