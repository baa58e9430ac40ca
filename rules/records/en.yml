# Signs that a text is about the past. docs/records.md says how they are weighed.
# Every entry is a regular expression, matched without regard to letter case.

# A whole folder name, without a leading number, dot or underscore, and with "-" between its words.
# Whatever is below one of these is a record.
folders:
  - "(?:[a-z]+-)?(?:archived?|archives|attic|obsolete|outdated|superseded)(?:-[a-z]+)?"
  - "(?:old|legacy|deprecated)-(?:docs?|documents|documentation|notes|plans)|docs?-old|versioned-docs"
  - "adrs?|(?:[a-z]+-)?(?:decisions|decision-(?:records?|logs?))"
  - "rfcs?|(?:[a-z]+-)?proposals"
  - "post-?mortems?|retros|retrospectives?|meetings|meeting-(?:notes|minutes)|(?:work|dev)-?logs?"
  - "change-?logs?|release-?notes"
  - '(?:week|sprint|iteration)-?\d+(?:-.*)?'
  - "(?:[a-z]+-)*(?:ephemeral|scratch(?:pad)?|throwaway)(?:-[a-z]+)*"
# Part of a path whose folders are spelled in that way: a folder for one piece of work, as planning tools make them.
workFolders:
  - "kiro/specs|openspec/changes|conductor/tracks|trae/(?:documents|specs)|thoughts/shared"
  - "taskmaster|sisyphus|aidlc-docs|bmad-output|(?:planning|implementation)-artifacts|superpowers"
# A folder with a subfolder for each piece of work. Its own pages are more often a manual of the product's tasks.
taskFolders: ["tasks"]
# A folder whose numbered subfolders are pieces of work, as in `specs/004-refunds`.
numberedFolders: ["specs?|projects|tasks|changes|work|tickets"]
# The same as `folders`, for names that a module or a chapter may have too. A sign of life overrules these.
likelyFolders:
  - "(?:[a-z]+-){0,2}(?:plans|reports|reviews|audits|investigations|incidents|roadmaps?)"
  - "plan|planning|epics?|stories|sprints?|milestones|issues|tickets|backlog|todos?|prds?|handoffs?|handovers?"
  - 'phases|phase-?\d+(?:-.*)?|work-?(?:items|orders|packages)|prps?|research|spikes?'
  - "old|done|completed|finished|history|drafts|posts|blogs?|news|releases|summaries|bugs|(?:bug-?)?fixes"
# What follows one of these in a path belongs to the manual, and what stands before it is a module.
manualFolders: ["docs?|documents|documentation|wiki|site"]
# A file name without its extension, as it is or spelled like a folder name.
files:
  - "(?:[a-z]+-)?change-?log(?:-.*)?|changes|history|news|release-?notes?(?:[-0-9].*)?"
  - '(?:adr|rfc|prd)-?\d+(?:-.*)?'
  - '.+\.(?:backup|bak|old|orig)(?:\..+)?|.+-(?:bak|old)'
  - "(?:change|release|version)-history|whats-?new(?:-.*)?"
# A page that lists or introduces its folder.
indexes: ["readme", "index"]
# A whole title or file name, without what follows it in brackets or after a dash.
titles:
  - '(?:adr|rfc)[ -]?\d+\b.*'
  - '.*\b(?:implementation|refactor(?:ing)?|migration|action|improvement|remediation|fix|cleanup|rollout|work) plan(?::.*)?'
  - '.*\b(?:completion|final|audit|analysis|progress|status|incident|review|investigation|refactoring|verification|compliance) report(?::.*)?'
  - '.*\b(?:completion|implementation|session|refactoring|fix) summary'
  - '.*\b(?:post-?mortem|retrospective|meeting (?:notes|minutes)|(?:technical|design) proposal)(?::.*)?'
  - '.*\b(?:changes?|fixes|migration|cleanup|work|progress|phase \d+|optimi[sz]ation|improvements?) summary|summary of changes'
  - '.*\b(?:test|benchmark|bug|implementation|migration|fix|validation|assessment) (?:report|results)(?::.*)?'
  - '.*\b(?:(?:gap|root cause|impact) analysis|implementation (?:status|progress|log|checklist)|lessons learned)(?::.*)?'
  - '.*\b(?:phase \d+|implementation|migration|refactor(?:ing)?|integration|fix(?:es)?) (?:is )?completed?'
  - '(?!.*\b(?:query|execution|floor|pricing|test) plan).*\b(?:plan|roadmap|prd|backlog|hand-?off)'
  - 'todos?|progress|next steps|.*\b(?:fix(?:es)?|changes) (?:implemented|applied|made)'
  - '(?:migrating|upgrading|migration|upgrade)(?: guide)? (?:from|to) (?:\S+ )?v?\d.*|v\d[\d .]* (?:migration|upgrade)(?: guide)?'
  - '(?:plan|proposal|post-?mortem|tasks?|prd|epic|(?:user )?story|bug ?(?:fix)?|fix|spike|feature spec(?:ification)?)(?: #?[\d.]+)?: .*'
# Part of a title or file name that is a sign of life.
livingTitles:
  [
    '\b(?:guides?|guidelines?|manual|handbook|reference|tutorial|how[ -]to|runbook|conventions?|readme|overview|faq)\b',
    "^(?:claude|agents|gemini|skill|contributing|copilot instructions)(?: md)?$",
  ]
# The labels of the opening, as in "Date: 2025-03-14".
writtenOn:
  - "(?:(?:report|review|audit|analysis|test|incident|decision|creation|completion|start|investigation) )?date"
  - "(?:created|written|completed|decided|analy[sz]ed|reported|resolved)(?: on| at)?"
updatedOn:
  ["(?:last[ _-]?)?(?:updated?|modified|revised)(?: on| at)?", "last[ _-]?(?:reviewed|verified|edited)"]
# Labels that only a piece of work has.
workLabels:
  [
    "priority|assignee|(?:estimated )?effort|story points|feature branch|(?:github|jira) (?:issue|ticket)|sprint",
  ]
# Whole headings of a plan, or of an account of work. Two different ones are a sign.
workHeadings:
  - "(?:acceptance|success|completion|exit) criteria|definition of done|deliverables|(?:estimated )?effort(?: estimates?)?"
  - "(?:implementation|migration|rollout|rollback|action|verification) plan|implementation (?:order|phases|checklist)"
  - "proposed (?:changes?|fix|solution)|(?:required|planned) changes|changes (?:required|needed|made)|summary of changes"
  - "files? (?:to (?:be )?)?(?:created?|modif(?:y|ied)|changed?|updated?|added|deleted?|touched)(?:(?:/| and | or )\\w+)?"
  - "(?:new|modified|changed|affected|created) files|what (?:was (?:done|changed|fixed|implemented|built)|changed)"
  - "root cause(?: analysis)?|(?:fix(?:es)?|solutions?) (?:applied|implemented)|the fix|(?:test|verification) results"
  - "lessons learned|remaining (?:work|tasks|issues)|action items|executive summary|problem statement|non-goals"
status: ["(?:(?:document|decision|implementation) )?status"]
# The start of a status. Plans that are still open are records too.
closed:
  - '(?:accepted|rejected|superseded|withdrawn|abandoned|obsolete|archived|historical|closed|done|completed|resolved|fixed|proposed|planned)\b'
  - '(?:not started|to ?do|backlog|pending|planning|in review|ready for \w+|implementation ready)\b'
open: ['(?:current|active|living|maintained)\b']
# A notice in the opening.
notices:
  - '\bthis (?:document|page|file|plan|guide) (?:is|has been|was) (?:now )?(?:archived|obsolete|superseded|historical|no longer (?:maintained|updated))'
  - '\b(?:document|page|file|plan|notes?) (?:is |are )?(?:kept|retained|preserved) (?:here )?(?:only )?(?:for|as(?: an?)?) historical\b'
  - '\b(?:point-in-time (?:snapshot|record|analysis)|historical (?:document|record|snapshot)\b)'
  - '(?:^|\n)>[^\w\n]{0,12}(?:deprecated|archived|obsolete|outdated|superseded)(?= by\b| ?[^\w\s])'
# A whole heading or lead-in over code as it was, without what follows it in brackets or after a colon or dash.
before:
  - 'before(?: (?:the |this )?(?:fix|change|refactor(?:ing)?|migration|upgrade|optimi[sz]ation|v?\d+\.[\dx.]+))?'
  - "as[ -]is|previously|formerly|old"
  - "(?:old|previous|former|original) (?:code|implementation|version|api|way|approach|behaviou?r|design|structure|names?|paths?|locations?|class(?:es)?|packages?|methods?)"
  - "change-?log|(?:change|revision|version) history|release notes"
  - "(?:recently )?completed (?:work|tasks|items|changes)|recent (?:changes|fixes)|(?:work|progress|decision|session) log"
  - 'what.?s new\b.*|(?:changes?|new features) (?:in|between|since) .*\d.*|(?:previous|earlier) releases'
  - '(?:migrating|migration|upgrading) from .*|(?:removed|legacy) .*\b(?:replacements?|equivalents?)'
# What ends the reach of such a lead-in.
after: ['after\b.*', "to[ -]be", "now", '(?:new|current)\b.*']
# Words that stand directly before, or directly after, a name that is no longer in use.
beforeOldName:
  [
    '\b(?:formerly|previously (?:called|named|known as)|renamed from|moved from|used to be(?: called)?|the (?:earlier|former|legacy|previous|old|obsolete|now[ -](?:removed|deleted)))',
  ]
afterOldName:
  [
    '(?:\w+ )?(?:was|were|has been|have been) (?:renamed|superseded|replaced (?:by|with)|(?:removed|deleted)(?! from))\b',
    '(?:is|are) now (?:called|named)\b',
  ]
# All that stands between two names of one list, without spaces. A bare comma may as well end a clause.
listJoints: [",?(?:and|or)"]
# The subject of a commit that gives a module a repository of its own.
movedOut: ['\b(?:mov|extract|split|migrat).{0,200}\b(?:in)?to .{0,60}\b(?:repos?|repositor(?:y|ies))\b']
