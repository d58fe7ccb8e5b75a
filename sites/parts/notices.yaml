# Limits and errors that a site shows in an ordinary alert, toast or banner.
# A recipe adds its own markup and wording under the same names.
selectors:
  limit_notice:
    - css: ':is([role="alert"], [role="status"], [role="alertdialog"], [data-sonner-toast], .toast):not(:is(nav, aside, [role="navigation"], .sidebar, [id*="sidebar"]) *)'
      text: '(?i)(hit|reached|exceeded) .{0,60}(limit|quota)|(limit|quota) (is |has been )?(reached|exceeded|used up)|too many (requests|messages)|out of (free )?(messages|credits)|(plan|messages|credits) .{0,12}used up|limite.{0,30}atteinte|limit erreicht|límite alcanzado|上限|额度已用完|过于频繁'
    - css: ':is(div, p, h2, h3):not(:has(div, p), :is(nav, aside, [role="navigation"], .sidebar, #sidebar, header, a, li, pre) *)' # any line but a chat's title
      text: '^(You(.ve| have) (hit|reached|exceeded) (your|the|our) .{0,60}(limit|quota)|You(.re| are|.ve run| have run) out of (\w+ )?(messages|credits)|(Daily|Usage|Message|Rate) (\w+ )?(limit|quota) (reached|exceeded)|Too many (requests|messages)[.,!])'
  limit_in_reply:
    - css: '[role="alert"]:not(.sr-only)'
      text: '(?i)(hit|reached|exceeded) .{0,60}(limit|quota)|(limit|quota) (is |has been )?(reached|exceeded|used up)|too many (requests|messages)|out of (free )?(messages|credits)|(plan|messages|credits) .{0,12}used up|limite.{0,30}atteinte|limit erreicht|límite alcanzado|上限|额度已用完|过于频繁'
  error_notice:
    - css: ':is([role="alert"], [role="status"], [role="alertdialog"], [data-sonner-toast], .toast):not(:is(nav, aside, [role="navigation"], .sidebar, [id*="sidebar"]) *)'
      text: '(?i)something (went|seems to have gone) wrong|(network|unknown|server) error|error (occurred|generating)|temporarily unavailable|overloaded|schiefgelaufen|erreur s.est produite|algo salió mal|出错|出了点问题|服务器繁忙|エラーが発生'
  error_in_reply:
    - css: '[role="alert"]:not(.sr-only)'
      text: '(?i)something (went|seems to have gone) wrong|(network|unknown|server) error|error (occurred|generating)|temporarily unavailable|overloaded|schiefgelaufen|erreur s.est produite|algo salió mal|出错|出了点问题|服务器繁忙|エラーが発生'
  continue_button:
    - css: ':is(button, [role="button"]):not(:is(p, pre, .markdown, .ds-markdown, .prose) *)'
      text: '^(Continue( generating)?|继续生成|继续)$'
gates:
  # A limit on one model, after which the site answers with another, stops nothing.
  - when: 'visible("limit_notice") && !(lower(text("limit_notice")) matches "will use|now using|switched to|almost|nearly")'
    fail: access_blocked
  - {when: 'reply.has("limit_in_reply") && !visible("limit_notice")', fail: access_blocked, quote: limit_in_reply}
  - {when: 'reply.has("error_in_reply")', fail: site_error}
  - {when: 'visible("error_notice") && (ask.sent || !visible("composer"))', fail: site_error, quote: error_notice}
  # A reply that offers to go on is not whole. On some sites the button sends a
  # new message, so only a recipe that knows better presses it.
  - {when: 'reply.has("continue_button")', after: 3s, fail: answer_interrupted}
