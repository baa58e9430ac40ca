# en.yml describes the format.
defects: ["缺陷|漏洞|泄漏|洩漏|错误地|錯誤地|问题[是在]|問題[是在]", "不[会會]|[没沒]有|未能"]
defectKinds: [案例, 缺陷]
logging: ["日[志誌]"]
safeguards:
  transaction: "事[务務]|回[滚滾]"
  lock: "[锁鎖]|同步|[线線]程安全"
  retry: "重[试試]"
  timeout: "超[时時]"
  cache: "[缓緩]存"
  validation: "校[验驗]|[验驗][证證]"
  authorization: "[权權]限|[鉴鑒授][权權]"
  async: "[异異]步"
  nullCheck: "判空|(?:空值?|null`? ?)(?:判[断斷]|[检檢]查)"
absence: ["[没沒无無未缺不]"]
