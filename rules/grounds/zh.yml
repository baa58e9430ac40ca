# en.yml describes the format.
defects: ["缺陷|漏洞|泄漏|洩漏|错误地|錯誤地|问题[是在]|問題[是在]", "不[会會]|[没沒]有|未能"]
defectKinds: [案例, 缺陷]
logging: ["日[志誌]"]
