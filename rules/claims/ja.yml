# en.yml describes the format.
letters: "[ぁ-ヿ]"
cues:
  - "(?:呼|参照|使|利用|注入|生成|インスタンス化|実装|継承|クラス|オーバーライド|宣言|Bean|テスト|メソッド|フィールド|定数|値|検索|`\\s?[にがはも])[^。|]{0,80}?(?:ない|なし|無し|無い|ません|のみ|だけ|しか|[0-9一二三四五六七八九十とたロ] ?[つ件個箇かヶカ])"
  - "唯一の|コードベース検索"
numbers: [ゼロ, 一|ひと, 二|ふた, 三, 四, 五, 六, 七, 八, 九, 十]
tests: "テスト"
production: "本番|プロダクション|production|main"
exceptions: "以外|他に|ほかに|他の|除[いきく]|外部"
narrowing: "(?:{name}|メソッド|クラス|ファイル|パッケージ|モジュール) (?:内|の中)?(?:では?|には) 、? $"
unreal: "場合|なければ|ないとき|ない時|ないなら|ないよう|ないこと|べき|なかった"

terms:
  list: "{name}(?: (?:、|,|・|/|と|や|および|及び) {name}){0,7}"
  nothing: "(?:存在し|い|あり)?(?:ない|ません)|なし|無し|無い"
  sole: "唯一"
  noun: "(?:メソッド|クラス|インターフェー?イ?ス|型|フィールド|定数|アノテーション)"
  where: "(?:本番|プロダクション|テスト)(?:コード)?(?:では?|には?|からは?|の)?"
  object: "(?:{subject} {noun}? を )?(?:{where} )?"
  of: "(?:{subject} {noun}? (?:の|には|は|への) )?(?:{where} )?"
  doing: "(?:する|している|した)"
  place: "(?:{where})?(?:箇所|場所|コード|クラス|もの|の|ところ|テスト)"
  stress: "(?:(?:どこにも|[一1]つも|現在|現状|まだ|全く|ちょうど|ただ|全部で|、) ){0,3}"
  amount: "[はがも:：]? (?:{where} )?{stress}(?:{none}|(?:{names} の? {stress})?{count} (?:つ|件|個|[箇かヶカ]所)(?!以上|以下|目)|{names} (?:のみ|だけ|しか))"
  owner: "(?:{within} {noun}? |(?:この)?クラス)"
  nobody: "(?:{subject} {noun}? [はも] )?(?:どこからも|どこでも|どこにも|一度も|{where}(?<=は))"

searches:
  - "コードベース検索"

claims:
  callers:
    - "{object}(?:呼ぶ|呼び出す|呼んでいる|呼び出している){place} {amount}"
    - "{of}(?:呼び出し|呼出し?)(?:元|箇所) {amount}"
    - "{of}{one}の呼び出し元(?:は {names})?"
    - "{nobody} (?:呼ばれ|呼び出され)て?{none}"
    - "{subject} {noun}? は 、? {names} から(?:のみ|だけ|しか)呼"
  references:
    - "{object}(?:(?:参照|使用|利用|注入){doing}|使う|使っている){place} {amount}"
    - "{of}(?:参照元|参照箇所|使用箇所|利用箇所) {amount}"
    - "{subject} {noun}? (?:の|への|に対する)(?:参照|テスト) {amount}"
    - "{nobody} (?:使われ|参照され|使用され)て?{none}"
    - "{subject} [のを]? 検索(?:結果|しても|すると)? [はが:：、]? (?:(?=0|ゼロ){count} 件|{none})"
  creations:
    - "{object}(?:生成|インスタンス化){doing}{place} {amount}"
  implementations:
    - "{object}(?:実装|継承){doing}{place} {amount}"
    - "{of}(?:実装クラス|実装|サブクラス|派生クラス) {amount}"
    - "(?:{names} [はが] )?{of}{one}の(?:実装クラス|実装|サブクラス)(?:は {names})?"
  overrides:
    - "{object}オーバーライド{doing}(?:{place}|サブクラス|実装) {amount}"
  beans:
    - "{subject} 型? の? Bean (?:定義)? {amount}"
    - "{subject} は Bean (?:として)?登録されて{none}"
  methods:
    - "{subject} {noun}? (?:の|には|は) メソッド {amount}"
  fields:
    - "{subject} {noun}? (?:の|には|は) フィールド {amount}"
  constants:
    - "{subject} {noun}? (?:の|には|は) (?:定数|値) {amount}"
  mentions:
    - "{owner}は 、? {subject} {noun}? を(?:呼ば|呼び出さ|呼んで|呼び出して?|使わ|使って|(?:使用|参照|実装|継承)して?){none}"
  declarations:
    - "{owner}には? 、? {subject} {noun}? [がはも] (?:付いて)?{none}"
    - "{owner}は 、? {subject} {noun}? を(?:オーバーライド|宣言)して?{none}"
