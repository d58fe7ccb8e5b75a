# What a site's file need not repeat.
editor: textarea
stream:
  transport: fetch
  framing: sse

markdown:
  paragraph: '<p>{{{html}}}</p>'
  strong: '<strong>{{{html}}}</strong>'
  em: '<em>{{{html}}}</em>'
  codespan: '<code>{{text}}</code>'
  link: '<a href="{{url}}">{{{html}}}</a>'
  cite: '<a href="{{url}}">{{{html}}}</a>'
  code: '<pre><code class="language-{{lang}}">{{code}}</code></pre>'
  table: '{{{table}}}'
  math: '{{{katex}}}'
  displayMath: '<span class="katex-display">{{{katex}}}</span>'
  katex: '<span class="katex"><span class="katex-mathml"><math><semantics><mrow><mi>{{glyphs}}</mi></mrow><annotation encoding="application/x-tex">{{tex}}</annotation></semantics></math></span><span class="katex-html" aria-hidden="true">{{glyphs}}</span></span>'

gates:
  tour:
    words: Meet the new sidebar
    html: '<div role="dialog" aria-modal="true"><h2>{{words}}</h2><button x-on="upgrade">Take the tour</button></div>'
  toast:
    at: notice
    words: Please slow down a little.
    html: '<div class="x9f2">{{words}}</div>'
