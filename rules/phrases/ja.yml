# en.yml describes the format. A bare `612行` is a length, so it is not here.
lines:
  - "{n} ?行目"
  - '行番号(?:\*\*)?[:：]?(?:\*\*)? ?{n}'
ranges: ["行目?から", "行目?[〜～~]"]
lists: []
notBefore: []
notAfter: []
claims:
  - "(?:呼び出し元|参照元|参照箇所|使用箇所)[はがも]?(?:ない|なし|無し|ありません|0件)"
  - "コードベース検索"
baseline: ["(?:基準|対象|ベース)コミット", "ベースライン"]
