# en.yml describes the keys.
places: ["の", "は", "に", "ファイル", "クラス", "メソッド"]
listings: ["(?:上記?|下記?|次|この)の?(?:例|サンプル|スニペット)"]
defaults: ["(?:デフォルト|既定|初期)値?は?"]
diagnostics: ["エラー", "警告"]
moves: ["移[動すし]"]
