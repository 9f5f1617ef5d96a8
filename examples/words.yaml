# A word file for an insurer. Name it under analysis.words in the config; it adds
# to the built-in lists. Every key is optional. See docs/analysis.md.
wording:
  vague: world-class, best of breed, 业界领先 一流
  placeholder: [ask legal, 待法务确认]
  allowed: simple # a product line here, so never flagged

grammar:
  role: underwriter, claims handler, 核保员 理赔员
  verb: underwrite, endorse, 核保 批单

qualities:
  legal:
    strong: solvency ii, 偿付能力监管

domains:
  finance:
    strong: claim form, policyholder, 被保险人

topics:
  claims:
    strong: claim, 理赔 报案
    roles: policyholder, claims handler, 被保险人 理赔员
    functions: report a loss, upload evidence, 在线报案 上传单证
    questions:
      - Above what amount does a claim need a second approval?
      - 理赔金额超过多少需要复核？
