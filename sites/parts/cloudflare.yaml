# Cloudflare's interstitial pages.
selectors:
  cloudflare_challenge: ['#challenge-form', '#challenge-stage', '#challenge-running']
gates:
  - {when: 'visible("cloudflare_challenge")', fail: captcha_required}
