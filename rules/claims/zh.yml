# en.yml describes the format.
letters: "[一-鿿]"
cues:
  - "[没沒]有|[无無未]|不存在|只[有被在由]|[仅僅]|唯一|恰好|共有|搜索|不(?:会|會|调用|調用|使用)|[为為是] ?[0零]"
numbers: [零, 一, 二|两|兩, 三, 四, 五, 六, 七, 八, 九, 十]
tests: "测试|測試"
production: "生产|生產|production|main"
exceptions: "除了|以外|之外|其他|其它|别的|外部"
narrowing: "(?:{name}|方法|类|類|文件|包|模块|模組) [中里裡内內] [，,]? $"
unreal: "如果|若|假如|一旦|是否|应该|應該|必须|必須|确保|確保|当(?!前)|當(?!前)"

terms:
  list: "{name}(?: (?:、|,|/|和|与|與|及|或) {name}){0,7}"
  nothing: "[没沒]有|不存在|[从從]未|[从從]不|[无無未不]"
  sole: "唯一"
  noun: "(?:方法|接口|介面|类|類|字段|常量|注解)"
  where: "(?:在? (?:生产|生產|测试|測試)(?:代码|代碼|环境)?[中里裡]? )?"
  topic: "(?:{subject} {noun}? )?(?:目前|当前|现在)? {where}"
  just: "(?:只有|[仅僅]有|恰好有|[一总總]?共有)"
  unit: "(?:个|個|处|處|种|種)"
  some: "(?:{none} (?:任何)?|{just} (?:{names} 这?)? {count} {unit}) (?:其他)? {where}"
  amount: "(?:{just} (?:(?:{names} 这?)? {count} {unit}|{names})|[为為是] (?=0|零){count})"
  someone: "{where}(?:{none} (?:任何)?|{just} {count} {unit}) (?:其他)? {where}(?:地方|代码|代碼|类|類|子类|子類|测试|測試|人)"
  call: "(?:调用|調用)"
  caller: "{call}(?:方|者|点|點|处|處)"
  subtype: "(?:(?:实现|實現|實作)(?:类|類)?|子类|子類)"
  owner: "(?:{within} {noun}? |(?:该|該|这个|這個)(?:类|類))"
  override: "(?:重写|重寫|覆盖|覆蓋|覆写|覆寫)"

searches:
  - "代码库搜索|代碼庫搜索"

claims:
  callers:
    - "{topic}{some}{caller}"
    - "{subject} {noun}? 的 {where}{caller} {amount}"
    - "(?:{subject} {noun}? 的? )?{one} 的? {caller}(?:是 {names})?"
    - "(?:{someone}|只有 {names}) [会會]? {call} [了过]? {subject}"
    - "{subject} {noun}? {where}{none} 被 (?:任何)?(?:地方|代码|测试|測試)? {call}"
    - "{subject} {noun}? [只仅僅][被在由] {names} 中? 被? {call}"
  references:
    - "{topic}{some}(?:引用|使用方|使用者)(?! {name})"
    - "{subject} {noun}? {some}(?:单元|單元)?(?:测试|測試)(?! {call})"
    - "{subject} {noun}? 的 {where}引用 {amount}"
    - "(?:{someone}|只有 {names}) (?:引用|使用|注入|用到) [了过]? {subject}"
    - "{subject} {noun}? {where}{none} 被 (?:任何)?(?:地方|代码|测试|測試)? (?:引用|使用|注入)"
    - "(?:代码|代碼|项目|項目|仓库|倉庫)[库庫]?[中里裡] [并並]? {none} (?:引用|使用|用到) [了过]? {subject}"
    - "搜索 {subject} [，,]? 的? (?:(?:结果|結果)[为為] (?=0|零){count}|{none} (?:任何)?(?:结果|結果))"
  creations:
    - "{someone} (?:创建|創建|实例化|實例化) [了过]? {subject}"
  implementations:
    - "{subject} {noun}? (?:目前|当前)? {where}{some}{subtype}(?! {name})"
    - "{subject} {noun}? 的 {where}{subtype} {amount}"
    - "(?:{names} 是 )?(?:{subject} {noun}? 的? )?{one} 的? {subtype}(?:是 {names})?"
    - "(?:{someone}|只有 {names}) (?:实现|實現|继承|繼承) 了? {subject}"
  overrides:
    - "(?:{someone}|只有 {names}) {override} [了过]? {subject}"
    - "{subject} {noun}? {none} 被 (?:任何)?(?:子类|子類)? {override}"
  beans:
    - "{some}{subject} (?:类型|類型)? 的? Bean"
    - "{subject} (?:类型|類型)? 的? Bean {amount}"
    - "{subject} {none} 被? (?:注册|註冊)[为為成] Bean"
  methods:
    - "{subject} {noun}? 中? {just} (?:{names} 这?)? {count} {unit}方法"
  fields:
    - "{subject} {noun}? 中? {just} (?:{names} 这?)? {count} {unit}(?:字段|欄位|属性|屬性)"
  constants:
    - "{subject} {noun}? 中? {just} (?:{names} 这?)? {count} {unit}(?:常量|枚举值|值)"
  mentions:
    - "{owner}[并並]? {none} [会會]? (?:{call}|使用|引用|读取|讀取|注入|实现|實現|继承|繼承) {subject}"
  declarations:
    - "{owner}[中上里裡]? [并並]? {none} (?:{override}|声明|聲明|定义|定義)? {subject}"
