recipe: 1
id: x
name: X
url: https://x.com/home
login: required
evidence: {date: 2026-09, basis: public source code}
use: [cloudflare]

selectors:
  # Accounts get the first; visitors a lighter page with no test ids.
  post: ['article[data-testid="tweet"]', 'article[data-tweet-id]']
  no_posts: ['[data-testid="emptyState"]']
  closed_account: [{css: '[data-testid="emptyState"], main span:not(article *)', text: '^(Account suspended|This account doesn.t exist|These posts are protected)'}]
  timeline_failed: [{css: 'main :is(button, [role="button"]):not(article *)', text: '^(Try again|Retry)$'}]
  signed_in: ['[data-testid="SideNav_NewTweet_Button"]']
  refuse_cookies: ['[data-testid="BottomBar"]:not(:has(a[href*="login"])) :is(button, [role="button"]) ~ :is(button, [role="button"])']

  # The dialog lies over Home's own composer, which has the same test id.
  composer: ['[role="dialog"] [data-testid="tweetTextarea_0"]', 'body:not(:has([role="dialog"])) [data-testid="tweetTextarea_0"]']
  send: ['[role="dialog"] [data-testid="tweetButton"]', '[data-testid="tweetButton"]', 'body:not(:has([role="dialog"])) [data-testid="tweetButtonInline"]']
  suggestions: ['[role="listbox"]:has([role="option"])']
  file_input: ['[role="dialog"] input[data-testid="fileInput"]', 'input[data-testid="fileInput"]']
  posted: ['[data-testid="toast"] a[href*="/status/"]']
  refusal: [{css: '[data-testid="toast"], [role="alert"]', text: '(?i)something went wrong|already said that|over the daily limit|try again'}]

gates:
  - {when: 'url matches `^https://x\.com/(i/jf/onboarding|i/flow/login|login([/?]|$))`', fail: login_required}
  - {when: 'url startsWith "https://x.com/account/access"', fail: captcha_required}
  - {when: 'visible("refuse_cookies")', click: refuse_cookies}

actions:
  read:
    about: Read posts from your home timeline, or from one account
    args:
      user: {about: The account's handle; by default your home timeline, pattern: '^\w{1,15}$'}
      n: {type: int, about: How many posts, default: '10', max: 500}
    steps:
      - {if: 'args.user == ""', navigate: 'https://x.com/home'}
      - {if: 'args.user != ""', navigate: 'https://x.com/{user}'}
      - detect: # none of these is an empty timeline
          - {when: 'visible("closed_account")', fail: site_error}
          - {when: 'visible("timeline_failed")', fail: site_error, message: X failed to load the timeline; it may be limiting requests.}
      - wait: 'visible("post") || visible("no_posts")'
      - if: 'visible("post")'
        collect:
          rows: post
          key: link # advertisements have no time, and so none
          limit: n
          except: 'div[role="link"]' # a quoted post
          fields:
            author: {css: 'a[href*="/status/"]:has(time)', attr: href, match: '/(\w+)/status/'}
            time: {css: time, attr: datetime}
            text: '[data-testid="tweetText"], article[data-tweet-id] div[dir="auto"].whitespace-pre-wrap'
            link: {css: 'a[href*="/status/"]:has(time)', attr: href, match: '^(.*/status/\d+)'}
            truncated: {css: '[data-testid="tweet-text-show-more-link"]', exists: true}

  post:
    about: Publish one post, and return its link
    publishes: true
    args:
      body: {required: true, about: The text, max: 25000}
      image: {type: file, about: A picture to attach}
    steps:
      - navigate: https://x.com/compose/post
      - detect:
          - {when: 'ask.sent && visible("refusal") && !visible("posted")', fail: site_error, quote: refusal}
          - {when: '!ask.sent && visible("suggestions")', press: Escape} # they can cover the button
      - upload: {input: file_input, arg: image} # first: an upload can reset the editor
      - fill: {into: composer, arg: body, method: insert}
      # An emptied composer proves nothing. Only the new toast does.
      - submit: {click: send, proof: 'visible("posted")'}
      - collect: {rows: posted, fields: {link: {attr: href}}}
