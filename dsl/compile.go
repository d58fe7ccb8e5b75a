package dsl

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/checker"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/awa-cli/awa/internal/text"
)

const (
	maxCondBytes = 4000
	maxCondNodes = 300
	condHint     = `a condition reads like visible("stop") && !(url contains "/login")`
)

// A slip is a problem at a character of a condition.
type slip struct {
	problem
	offset int
}

// A condCompiler runs expr's stages itself. One configuration then serves all
// of a recipe's conditions, and names are checked in the tree as written,
// before any branch is optimised away.
type condCompiler struct {
	recipe *Recipe
	config *conf.Config

	// Of the condition in hand:
	args    map[string]Arg
	queries []Query
	slips   []slip
}

func newCondCompiler(r *Recipe) *condCompiler {
	config := conf.CreateNew()
	for _, option := range []expr.Option{expr.Env(env{}), expr.AsBool(), expr.WarnOnAny(), expr.DisableAllBuiltins(), expr.MaxNodes(maxCondNodes)} {
		option(config)
	}
	for _, name := range builtins() {
		expr.EnableBuiltin(name)(config)
	}
	for name := range config.Disabled {
		delete(config.Builtins, name)
	}
	return &condCompiler{recipe: r, config: config}
}

// builtins lists the functions of expr that a condition may call. None loops.
func builtins() []string { return []string{"len", "lower", "upper", "trim"} }

func (c *condCompiler) compile(source string, args map[string]Arg) (*Cond, []slip) {
	if strings.TrimSpace(source) == "" || len(source) > maxCondBytes {
		return nil, []slip{{problem: bad("a condition takes from 1 to %d bytes", maxCondBytes).hinted(condHint)}}
	}
	tree, err := parser.ParseWithConfig(source, c.config)
	if err != nil {
		return nil, []slip{exprSlip(err)}
	}
	c.args, c.queries, c.slips = args, nil, nil
	if c.visit(&tree.Node); len(c.slips) > 0 {
		return nil, c.slips
	}
	if _, err := checker.Check(tree, c.config); err != nil {
		return nil, []slip{exprSlip(err)}
	}
	program, err := compiler.Compile(tree, c.config)
	if err != nil {
		return nil, []slip{exprSlip(err)}
	}
	return &Cond{Source: source, Queries: c.queries, program: program}, nil
}

func exprSlip(err error) slip {
	e, ok := errors.AsType[*file.Error](err)
	if !ok {
		return slip{problem: bad("the condition is not true or false: %s", clip(err.Error())).hinted(`compare it with something, as in count("reply") > 0`)}
	}
	p := bad("%s", text.Clip(e.Message, 160)).hinted(condHint)
	switch {
	case strings.Contains(e.Message, "escape"):
		p.hint = "write a pattern in backticks, where \\ stands for itself"
	case strings.Contains(e.Message, "invalid operation: not") || strings.Contains(e.Message, "invalid operation: !"):
		p.hint = `negation binds tightly: write !(url contains "x")`
	}
	return slip{p, max(e.From, 0)}
}

func (c *condCompiler) report(n ast.Node, p problem) {
	if p.message != "" {
		c.slips = append(c.slips, slip{p, n.Location().From})
	}
}

// visit admits only the syntax through which every question to the page can
// be seen at load: no variables, no loops, and no function used as a value.
func (c *condCompiler) visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.BoolNode, *ast.IntegerNode, *ast.FloatNode, *ast.StringNode:
	case *ast.UnaryNode:
		c.visit(&n.Node)
	case *ast.BinaryNode:
		if _, literal := n.Right.(*ast.StringNode); n.Operator == ".." || n.Operator == "matches" && !literal {
			c.report(n, bad("%s is not supported in this form", n.Operator).hinted("compare numbers with < and >, and write a pattern out in backticks"))
		}
		c.visit(&n.Left)
		c.visit(&n.Right)
	case *ast.ConditionalNode:
		c.visit(&n.Cond)
		c.visit(&n.Exp1)
		c.visit(&n.Exp2)
	case *ast.ArrayNode:
		c.visitAll(n.Nodes)
	case *ast.BuiltinNode:
		c.visitAll(n.Arguments)
	case *ast.CallNode:
		c.visitCall(n)
	case *ast.IdentifierNode, *ast.MemberNode:
		c.visitValue(node)
	default:
		c.report(n, bad("a condition cannot use this syntax").hinted(condHint))
	}
}

func (c *condCompiler) visitAll(nodes []ast.Node) {
	for i := range nodes {
		c.visit(&nodes[i])
	}
}

// nameOf returns the dotted name that a node spells, or "".
func nameOf(n ast.Node) string {
	switch n := n.(type) {
	case *ast.IdentifierNode:
		return n.Value
	case *ast.MemberNode:
		object, isName := n.Node.(*ast.IdentifierNode)
		if property, ok := n.Property.(*ast.StringNode); ok && isName {
			return object.Value + "." + property.Value
		}
	}
	return ""
}

// vocabulary lists the values and functions of env by their dotted names.
var vocabulary = sync.OnceValues(func() (values, functions []string) {
	var add func(prefix string, t reflect.Type)
	add = func(prefix string, t reflect.Type) {
		for f := range t.Fields() {
			switch name := prefix + f.Tag.Get("expr"); {
			case name == "args":
			case f.Type.Kind() == reflect.Struct:
				add(name+".", f.Type)
			case f.Type.Kind() == reflect.Func:
				functions = append(functions, name)
			default:
				values = append(values, name)
			}
		}
	}
	add("", reflect.TypeFor[env]())
	return values, functions
})

func (c *condCompiler) visitValue(node *ast.Node) {
	values, functions := vocabulary()
	name := nameOf(*node)
	argName, isArg := strings.CutPrefix(name, "args.")
	arg, declared := c.args[argName]
	_, isSelector := c.recipe.Selectors[Name(name)]
	switch {
	case slices.Contains(values, name):
	case isArg && declared:
		kind := arg.Type
		if kind != "int" && kind != "bool" {
			kind = "string"
		}
		ast.Patch(node, &ast.CallNode{
			Callee:    &ast.MemberNode{Node: &ast.IdentifierNode{Value: "args"}, Property: &ast.StringNode{Value: kind}},
			Arguments: []ast.Node{&ast.StringNode{Value: argName}},
		})
	case isArg:
		c.report(*node, unknown("argument", argName, slices.Sorted(maps.Keys(c.args))))
	case slices.Contains(functions, name):
		c.report(*node, bad("%s is a function", name).hinted(`call it, as in %s("stop")`, name))
	case isSelector:
		c.report(*node, bad("%s is a selector, not a value", name).hinted("ask about it, as in visible(%q)", name))
	case name == "":
		c.report(*node, bad("a condition cannot use this syntax").hinted(condHint))
	default:
		c.report(*node, unknown("name", name, values))
	}
}

func (c *condCompiler) visitCall(n *ast.CallNode) {
	_, functions := vocabulary()
	q := Query{Func: nameOf(n.Callee)}
	if !slices.Contains(functions, q.Func) {
		c.report(n.Callee, unknown("function", q.Func, slices.Concat(functions, builtins())))
		return
	}
	var literals []string
	for _, argument := range n.Arguments {
		if s, ok := argument.(*ast.StringNode); ok {
			literals = append(literals, s.Value)
		}
	}
	count, example := 1, `"stop"`
	switch q.Func {
	case "attr":
		count, example = 2, `"send", "aria-label"`
	case "request.saw":
		example = "`\"error\"`"
	}
	if len(n.Arguments) != count || len(literals) != count {
		c.report(n.Callee, bad("%s takes %d quoted argument%s", q.Func, count, strings.Repeat("s", count-1)).hinted("write it like %s(%s)", q.Func, example))
		return
	}
	if q.Func == "request.saw" {
		q.Arg = literals[0]
		c.report(n.Arguments[0], Pattern(q.Arg).check())
	} else {
		q.Name, q.Arg = Name(literals[0]), strings.Join(literals[1:], "")
		c.report(n.Arguments[0], c.recipe.checkName(q.Name))
	}
	if !slices.Contains(c.queries, q) {
		c.queries = append(c.queries, q)
	}
}
