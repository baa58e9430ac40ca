# en.yml describes the format.
defects: ["결함|버그|취약|누수|누락|오류|잘못|어긋|문제[는가다]", "지 (?:않는다|못한다)|수정 방향"]
defectKinds: [사례, 결함]
logging: ["(?<![가-힣])로그(?!인|아웃|온)|로깅|로거"]
