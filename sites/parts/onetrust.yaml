# OneTrust's cookie banner, answered with a refusal.
selectors:
  onetrust_refuse: ['#onetrust-reject-all-handler, .ot-pc-refuse-all-handler', '#onetrust-banner-sdk .onetrust-close-btn-handler']
gates:
  - {when: 'visible("onetrust_refuse")', click: onetrust_refuse}
