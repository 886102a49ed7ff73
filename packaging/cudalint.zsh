#compdef cudalint

local program=${words[1]}
local -a rules commands extra
rules=(${${(f)"$(_call_program rules $program rules)"}%% *})
commands=(
  'confirm:reproduce findings on a GPU'
  'server:serve an editor over LSP'
  'rules:list the rules'
  "explain:print a rule's page"
  'clean:empty the cache'
  'nvcc:compile, and lint alongside'
)

if (( CURRENT > 2 )); then
  case ${words[2]} in
    explain) _wanted rules expl rule compadd -a rules; return ;;
    rules|clean) return 1 ;;
    nvcc|clang++*|ccache) shift words; (( CURRENT-- )); _normal; return ;;
    confirm)
      extra=(
        '--emit=[also write the generated programs here]:folder:_files -/'
        '--nvcc=[the nvcc to build them with]:program:_files'
        '--run-timeout=[time limit of each run]:seconds:'
      ) ;;
  esac
elif [[ $PREFIX != -* ]]; then
  _describe command commands
fi

_arguments -s -S $extra \
  '(-p --database)'{-p+,--database=}'[take flags from DIR/compile_commands.json]:folder:_files -/' \
  '--config=[use these settings]:file:_files' \
  '--cuda-path=[the CUDA toolkit, or none]:folder:_files -/' \
  '--stdin-filename=[lint standard input as this file]:file:_files' \
  '*--exclude=[leave out the paths that match]:glob:_files' \
  "*--select=[report only these rules]:rule:_sequence compadd - $rules" \
  "*--extend-select=[report these rules too]:rule:_sequence compadd - $rules" \
  "*--ignore=[do not report these rules]:rule:_sequence compadd - $rules" \
  '--baseline=[report only findings that this file does not list]:file:_files' \
  '(--fix --diff)--write-baseline[record the findings in the baseline]' \
  '--report-unused-suppressions[warn of ignore comments that silence nothing]' \
  '--fail-on=[what fails the run]:level:(warning error never)' \
  '--require=[how much must have been analysed]:level:(proved checked none)' \
  '--allow-partial[accept a file that lost a kernel or a launch to parse errors]' \
  '--thorough[analyse for longer, to leave fewer gaps]' \
  '--coverage[list the kernels, and the gaps in their analysis]' \
  '--why=[say what ran at FILE\:LINE]:place:_files -S \:' \
  '(--diff --write-baseline)--fix[apply the fixes that are certain]' \
  '(--fix --write-baseline)--diff[print those fixes as a patch]' \
  '--format=[form of the output]:format:(text concise json sarif github)' \
  '--color=[when to use colour]:when:(auto always never)' \
  '(-q --quiet)'{-q,--quiet}'[print no progress or summary]' \
  '--stats[show where the time went and what was skipped]' \
  '(-j --jobs)'{-j+,--jobs=}'[files to lint at once]:count:' \
  '--timeout=[time limit for one file]:seconds:' \
  '--memory-limit=[memory limit for one file]:megabytes:' \
  '--no-cache[neither read nor write the cache]' \
  '(- *)--version[print the version]' \
  '(- *)'{-h,--help}'[list the options]' \
  '*:file:_files -g "*.cu(|h)(-.)"'
