# en.yml describes the format.
defects: ["결함|버그|취약|누수|누락|오류|잘못|어긋|문제[는가다]", "지 (?:않는다|못한다)|수정 방향"]
defectKinds: [사례, 결함]
logging: ["(?<![가-힣])로그(?!인|아웃|온)|로깅|로거"]
safeguards:
  transaction: "트랜잭션|롤백"
  lock: "(?<![가-힣])락|분산락|잠금|잠그|동기화|스레드 ?안전"
  retry: "재시도"
  timeout: "타임아웃|시간 ?제한|제한 ?시간"
  cache: "캐시|캐싱"
  validation: "검증|유효성"
  authorization: "권한|(?<![가-힣])인가"
  async: "비동기"
  nullCheck: "(?:null`?|널) ?(?:[을인]지? |여부를? )?(?:검사|체크|확인|가드)"
absence: ["없|않|못한|빠져|빠진|누락"]
