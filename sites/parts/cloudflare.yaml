# Cloudflare's check and its error pages. Healthy pages carry its scripts too,
# so only a widget on show, or the interstitial itself, counts.
selectors:
  cloudflare_widget: ['iframe[src*="challenges.cloudflare.com"]', '#challenge-form, #challenge-stage, #challenge-running']
  cloudflare_page: [{css: 'script[src*="/orchestrate/chl_page"]', hidden: true}]
  cloudflare_block: [{css: '#cf-error-details h1', text: '(?i)blocked|denied|1015|1020'}]
  cloudflare_error: ['#cf-error-details h1']
gates:
  - {when: 'visible("cloudflare_widget") || reply.has("cloudflare_widget")', fail: captcha_required}
  - when: '!visible("composer") && (visible("cloudflare_page") || title startsWith "Just a moment")'
    after: 500ms
    fail: captcha_required
  - {when: 'visible("cloudflare_block")', fail: access_blocked}
  - {when: 'visible("cloudflare_error")', fail: site_error}
