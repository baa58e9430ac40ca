# en.yml describes the format.
defects: ["欠陥|不具合|バグ|脆弱|漏れ|誤り|問題[はがだ]", "(?:し|され|でき)(?:てい)?(?:ない|ません)"]
defectKinds: [事例, 不具合]
logging: ["(?<![ァ-ヶ])ログ(?!イン|アウト|オン)|ロギング|ロガー"]
safeguards:
  transaction: "トランザクション|ロールバック"
  lock: "(?<!ブ)ロック|排他|同期化|スレッドセーフ"
  retry: "リトライ|再試行"
  timeout: "タイムアウト"
  cache: "キャッシュ"
  validation: "検証|バリデーション"
  authorization: "権限|認可"
  async: "非同期"
  nullCheck: "null`? ?を?(?:チェック|検査|判定)"
absence: ["ない|ません|なし|無し|せず|欠け"]
