import { describe, expect, test } from "vitest";
import { readParts } from "../src/documents/parts.ts";
import { pastSectionsOf } from "../src/documents/past-sections.ts";
import { recordSignOf } from "../src/documents/records.ts";
import { fence } from "./support/project.js";

const signOf = (path, text) => recordSignOf(readParts(text, path), path);

describe("a record", () => {
  test.each([
    ["docs/_Archived/kiosk.md", "# Kiosk guide", "its folder is `_Archived`"],
    ["doc/03_decision_records/kiosk.md", "", "its folder is `03_decision_records`"],
    ["docs/test-reports/kiosk.md", "", "its folder is `test-reports`"],
    ["문서/회의록/a.md".normalize("NFD"), "", "its folder is `회의록`"],
    ["notes/20241105_kiosk.md", "", "its path has the date 20241105"],
    ["docs/rfc-12-kiosk.md", "", "its name is `rfc-12-kiosk.md`"],
    ["doc/ReleaseNotes4.2.adoc", "", "its name is `ReleaseNotes4.2.adoc`"],
    ["KIOSK_MIGRATION_PLAN.md", "", "its name is `KIOSK_MIGRATION_PLAN.md`"],
    ["a.md", "# 📋 Kiosk Audit Report (v2)", 'its title is "📋 Kiosk Audit Report (v2)"'],
    ["a.md", "# 性能分析报告", 'its title is "性能分析报告"'],
    ["a.md", "# A\n\n> **Owner:** B | **Date:** 5 May 2024", 'its opening has "Date: 5 May 2024"'],
    ["a.md", "# A\n\n| 作成日 | 2024年5月1日 |\n|---|---|", 'its opening has "作成日: 2024年5月1日"'],
    ["a.md", "# A\n\n## 상태\n\n✅ 완료", 'its status is "완료"'],
    ["a.md", "---\nstatus: superseded\n---", 'its status is "superseded"'],
    ["a.adoc", "= A\n:status: Rejected", 'its status is "Rejected"'],
    ["a.md", "> This page is no longer maintained.", 'its opening says "This page is no longer maintained"'],
    ["specs/012-refunds/quickstart.md", "# Refund guide", "its folder is `specs/012-refunds`"],
    [".kiro/specs/refunds/design.md", "", "its folder is `kiro/specs`"],
    ["docs/tasks/refunds/architecture.md", "", "its folder is `tasks`"],
    ["site/1_4_2_Final/kiosk.md", "# Guide", "its folder is that of a release, `1_4_2_Final`"],
    ["a.md", "# Migrating from v2 to v3", 'its title is "Migrating from v2 to v3"'],
    ["docs/backlog/refunds/index.md", "", "its folder is `backlog`"],
    ["a.md", "# Refund PRD\n\nStatus: active", 'its title is "Refund PRD"'],
    ["docs/week3/kiosk.md", "# Kiosk guide", "its folder is `week3`"],
    ["a.md", "# A\n\n## Date: 2024-11-05", 'its opening has "Date: 2024-11-05"'],
    ["rules.backup.short.md", "# Guidelines", "its name is `rules.backup.short.md`"],
    ["a.md", "# Kiosk - Phase 2 Complete", 'its title is "Kiosk - Phase 2 Complete"'],
    ["a.md", "# 缓存修复总结", 'its title is "缓存修复总结"'],
    ["a.md", "# Refund guide\n\n**Priority**: High", 'its opening has "Priority: High"'],
    ["a.md", "> **DEPRECATED**: see the wiki.", 'its opening says "DEPRECATED"'],
    [
      "a.md",
      "# A\n## 1. Root cause\n## Files changed",
      'it has the headings "Root cause" and "Files changed"',
    ],
    ["a.md", "# A\n## 변경 대상\n## 완료 조건", 'it has the headings "변경 대상" and "완료 조건"'],
  ])("%s: %j", (path, text, sign) => expect(signOf(path, text)).toBe(sign));
});

describe("a living page", () => {
  test.each([
    ["docs/design/kiosk.md", "# The kiosk"],
    ["docs/reports/kiosk.md", "# A\n\nLast updated: 2024-11-05"],
    ["docs/reports/README.md", "# Reports"],
    ["reports/docs/usage.md", "# Usage"],
    ["archive-core/README.md", "# Reading zip files"],
    ["archive/src/site/usage.md", "# Reading zip files"],
    ["src/main/java/shop/archive/notes.md", "# Notes"],
    ["docs/releases.md", "# Making a release"],
    ["a.md", "# Query execution plan"],
    ["a.md", "# Coverage report"],
    ["docs/reference/tasks/system/timer.md", "# Timers"],
    ["docs/tasks/timer.md", "# Tasks"],
    ["docs/v2/kiosk.md", "# The kiosk"],
    ["docs/specs/refunds.md", "# Refunds"],
    ["docs/database-backup-setup.md", "# Backups"],
    ["a.md", "---\npriority: high\n---"],
    ["CLAUDE.md", "# Shop\n## Definition of done\n## Remaining work"],
    ["a.md", "# A\n## B\n### Root cause\n### The fix\n## C\n### Root cause\n### The fix"],
    ["a.md", "# 개발 가이드\n\n작성일: 2024-11-05"],
    ["a.md", "# A\n\n创建日期：2024-11-05\n最后更新：2025-01-02"],
    ["a.md", "---\ntitle: A\ndate: 2024-11-05\n---"],
    ["a.md", "# A\n\nStatus: Active\nDate: 2024-11-05"],
    ["a.md", `# A\n\n${fence("http", "Date: 5 Nov 2024", "Status: closed")}`],
    ["a.md", "# A\n\n## B\n\n## C\n\nDate: 2024-11-05"],
  ])("%s: %j", (path, text) => expect(signOf(path, text)).toBeUndefined());
});

describe("passages about the past", () => {
  test.each([
    ["## 2.1 Before (v1)\nOld1\n### Detail\nOld2\n## After\nNew1", 2],
    ["### 변경 전\nOld1\n#### 변경 후\nNew1", 1],
    [`**❌ As-Is:**\n${fence("java", "Old1")}\nNew1\n${fence("java", "New2")}`, 1],
    [`修改前：\n${fence("java", "Old1")}\n修改后：\n${fence("java", "New1")}`, 1],
    [fence('java title="Before"', "Old1"), 1],
    [fence("java", "New1", "// before", "Old1", "// after", "New2"), 1],
    ["| Old name | Now |\n|---|---|\n| Old1 | New1 |\n| Old2 | New2 |\n\nNew3", 2],
    ["The legacy `Old1` and `Old2` give way to `New1`.", 2],
    ["`Old1` or `Old2` hooks were removed.", 2],
    ["`Old1` is now called `New1`.", 1],
    ["## What’s new in 2.1\nOld1\n## Usage\nNew1", 1],
    ["- **2024-11-05** Split `Old1`\n- `New1` closes on 2024-11-05", 1],
    [
      "| No. | Day | What |\n|-|-|-|\n| 7 | 2024-11-05 | Old1 |\n\n| Field | Example |\n|-|-|\n| New1 | `2024-11-05` |",
      1,
    ],
    ["## 2024-11-05 Refunds\nOld1\n## Usage\nNew1", 1],
    ["The hook (`Old1`) was removed. 钩子（`Old2`）已随拆分移除。", 2],
    ["- [x] Split `Old1`\n- [ ] Check `New1`", 1],
    ["`New1` replaces the earlier `Old1`.", 1],
    ["`New1` (formerly `Old1`). `Old2` was renamed to `New2`.", 2],
    ["`a/Old1/Kiosk.java` → `New1/Kiosk.java`, and `New2.java` → `New3.java`", 1],
    ["## Before you begin\nNew1\n## Before Advice\nNew2\n## @Before\nNew3", 0],
    ["When `New1` was removed from the cache", 0],
  ])("%j", (source, count) => {
    const document = readParts(source, "a.md");
    const names = pastSectionsOf(document).flatMap(
      (section) => document.text.slice(section).match(/(?:Old|New)\d/g) ?? [],
    );
    expect(names).toEqual(["Old1", "Old2"].slice(0, count));
  });
});
