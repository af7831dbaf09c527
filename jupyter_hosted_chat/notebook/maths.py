"""The TeX that only draws. MathJax has other commands that set styles, load files or change later formulas."""

import re

_LETTERS = """
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi omicron pi
    varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega digamma Gamma Delta Theta Lambda Xi Pi Sigma
    Upsilon Phi Psi Omega varGamma varDelta varTheta varLambda varPi varSigma varPhi varPsi varOmega aleph beth ell hbar
    hslash imath jmath wp Re Im partial nabla infty emptyset varnothing forall exists nexists neg lnot top bot angle
    measuredangle triangle square blacksquare Box Diamond lozenge bigstar checkmark prime dagger ddagger degree
    complement surd flat sharp natural clubsuit diamondsuit heartsuit spadesuit S P TeX LaTeX varXi varUpsilon gimel eth
    mho AA Bbbk yen circledR backprime blacktriangle triangledown blacktriangledown blacklozenge bigcirc
"""
_OPERATORS = """
    pm mp times div cdot cdotp ast star circ bullet diamond oplus ominus otimes oslash odot circledast boxplus boxtimes
    cap cup uplus sqcap sqcup vee wedge land lor veebar setminus smallsetminus backslash amalg wr bowtie ltimes rtimes
    intercal triangleleft triangleright bigtriangleup bigtriangledown sum prod coprod int iint iiint oint bigcap bigcup
    bigsqcup bigvee bigwedge bigodot bigoplus bigotimes biguplus limits nolimits mod bmod pmod arccos arcsin arctan arg
    cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln log max min Pr sec sin sinh sup tan
    tanh operatorname mathop mathbin mathrel mathord mathopen mathclose mathpunct iiiint oiint idotsint bigtimes
    boxminus boxdot centerdot barwedge injlim projlim varliminf varlimsup varinjlim varprojlim
"""
_RELATIONS = """
    le leq leqq leqslant ge geq geqq geqslant lt gt ne neq ll gg lll ggg nless ngtr nleq ngeq lesssim gtrsim lessgtr
    gtrless lessapprox gtrapprox equiv sim nsim simeq approx approxeq cong ncong asymp doteq triangleq coloneqq eqqcolon
    propto prec preceq succ succeq preccurlyeq succcurlyeq in notin ni subset subseteq subsetneq nsubseteq supset
    supseteq supsetneq nsupseteq sqsubset sqsubseteq sqsupset sqsupseteq mid nmid parallel nparallel perp models vdash
    dashv vDash Vdash not colon therefore because to gets mapsto longmapsto implies impliedby iff leftarrow rightarrow
    leftrightarrow Leftarrow Rightarrow Leftrightarrow longleftarrow longrightarrow longleftrightarrow Longleftarrow
    Longrightarrow Longleftrightarrow uparrow downarrow updownarrow Uparrow Downarrow Updownarrow nearrow searrow
    swarrow nwarrow hookleftarrow hookrightarrow twoheadrightarrow leftrightarrows rightleftarrows rightrightarrows
    rightharpoonup rightleftharpoons rightsquigarrow leadsto nrightarrow nRightarrow xleftarrow xrightarrow xRightarrow
    xleftrightarrow xLeftarrow xLeftrightarrow xmapsto xlongrightarrow xrightleftharpoons leftharpoonup leftharpoondown
    rightharpoondown leftrightharpoons nleftarrow nLeftarrow nleftrightarrow nLeftrightarrow curvearrowleft
    curvearrowright circlearrowleft circlearrowright dashrightarrow rightarrowtail restriction multimap coloneq Coloneqq
    eqcolon backsim thicksim thickapprox eqsim precsim succsim nprec nsucc npreceq nsucceq lneq gneq nleqslant ngeqslant
    subseteqq subsetneqq Subset lhd rhd unlhd unrhd trianglelefteq trianglerighteq vartriangle vartriangleleft
    vartriangleright blacktriangleleft blacktriangleright nvdash nvDash smile frown Join
"""
_LAYOUT = """
    frac dfrac tfrac cfrac binom dbinom tbinom over atop choose sqrt left middle right big Big bigg Bigg bigl Bigl biggl
    Biggl bigr Bigr biggr Biggr bigm Bigm langle rangle lbrace rbrace lbrack rbrack lceil rceil lfloor rfloor vert Vert
    lvert rvert lVert rVert bra ket braket dots ldots cdots vdots ddots dotsb dotsc dotsm hat widehat tilde widetilde
    bar vec dot ddot dddot check breve acute grave mathring overline underline overbrace underbrace overleftarrow
    overrightarrow overset underset stackrel substack sideset boxed quad qquad enspace thinspace space hspace kern mkern
    phantom hphantom vphantom smash strut mathstrut mathclap mathllap mathrlap hfill hline hdashline cr newline tag
    notag nonumber label ref eqref displaystyle textstyle scriptstyle scriptscriptstyle tiny scriptsize footnotesize
    small normalsize large Large LARGE huge Huge text textbf textit textrm textsf texttt textup textnormal emph mbox
    mathbb mathbf mathcal mathfrak mathit mathnormal mathrm mathscr mathsf mathtt boldsymbol bm pmb Bbb bf cal it rm sf
    tt end Bra Ket Braket set Set overleftrightarrow underrightarrow underleftarrow overparen prescript genfrac brace
    brack root of iddots dotsi dotso ldotp llap rlap negthinspace negmedspace negthickspace medspace thickspace hskip
    mskip mspace displaylines
"""
_ENVIRONMENTS = """
    align aligned alignat alignedat array cases dcases rcases eqnarray equation flalign gather gathered multline split
    subarray matrix smallmatrix pmatrix bmatrix Bmatrix vmatrix Vmatrix
"""
_PLAIN = frozenset(f"{_LETTERS} {_OPERATORS} {_RELATIONS} {_LAYOUT}".split())
_COLOUR = r"\{#?[A-Za-z0-9]{1,30}\}"
_ONLY_BEFORE = {  # their arguments can become attributes
    **dict.fromkeys(("color", "textcolor", "colorbox"), re.compile(_COLOUR)),
    **dict.fromkeys(("cancel", "bcancel", "xcancel", "cancelto"), re.compile(r"\{")),
    "begin": re.compile(rf"\{{(?:{'|'.join(_ENVIRONMENTS.split())})\*?\}}"),
}
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_OPENING = re.compile(r"\$|\\[(\[]|\\begin|ref\{")
# A space changes no formula. It keeps these from being Markdown, and a row's end from escaping what follows.
_WANTS_SPACE = re.compile(r"\\\\(?![\s\[])|<(?=[A-Za-z/!?])|!(?=\[)|\](?=[(:])|&(?=#?\w+;)|([~@])(?=\1)")


def may_hold_commands(text: str) -> bool:
    """Whether MathJax could find a formula with a command in it."""
    return "\\" in text and bool(_OPENING.search(text))


def only_draws(tex: str) -> bool:
    return all(
        name[1] in _PLAIN or (name[1] in _ONLY_BEFORE and _ONLY_BEFORE[name[1]].match(tex, name.end()))
        for name in _COMMAND.finditer(tex)
    )


def drawable(tex: str, lines: bool) -> str | None:
    """The formula in a form that JupyterLab takes whole, or None if it has none or does more than draw."""
    bare = re.sub(r"(?<!\\)%.*", "", tex) if "\n" in tex else tex  # joined, a comment would hide the next lines
    rows = filter(None, map(str.strip, bare.split("\n")))
    tex = _WANTS_SPACE.sub(r"\g<0> ", ("\n" if lines else " ").join(rows))
    tex = re.sub(r'"([^"]*)"', r"“\1”", tex).replace('"', "”")  # a straight one could end an attribute
    tex += "{}" * tex.endswith(("\\ ", "$")) + " {}" * tex.endswith("\\")
    return tex if tex and only_draws(tex) and _is_closed(tex) else None


def _is_closed(tex: str) -> bool:
    """Otherwise it would end sooner or later than its dollars say."""
    depth = 0
    for mark in re.findall(r"\\.|[{}$]", tex):
        depth += (mark == "{") - (mark == "}")
        if depth < 0 or (mark == "$" and not depth):
            return False
    return depth == 0
