import { ArrowRight, FileUp, Hourglass, Lightbulb, RotateCcw, Search, Undo2 } from "lucide-preact";
import { Zoom } from "../board/Zoom";
import { onBoard } from "../board/viewpoint";
import { t } from "../language";
import { EncodingSelect } from "../parts/EncodingSelect";
import { Button, Card, Select, Spinner } from "../parts/controls";
import { lineName, other, pointName, ruleOptions, variantName } from "../words";
import * as attempt from "./attempt";
import { choose, file, index, nextWith, openProblems, problem } from "./problems";
import { readAgain, resultOf } from "./problems";

const place = () =>
  t("drill.place", { number: index.value + 1, total: file.value?.problems.length ?? 0 });

export function DrillHeading() {
  const [{ line }, from] = [onBoard.value.view, file.value];
  const isGarbled = from?.problems.some((it) => `${it.title}${it.comment}`.includes("\ufffd"));
  return (
    <section class="heading" aria-label={t("page.game")}>
      <div class="row title">
        <h2 title={from?.name}>{place()}</h2>
        <Zoom />
      </div>
      <div class="row facts">
        {from?.notes.some(({ kind }) => kind === "rule" || kind === "unknownRule") ? (
          <Select<string>
            isBare
            label={t("page.rule")}
            value={line.rule}
            options={ruleOptions()}
            onChange={(rule) => readAgain({ rule })}
          />
        ) : (
          variantName(line)
        )}
        {(from?.reading.encoding ?? isGarbled) && (
          <EncodingSelect
            isBare
            value={from?.reading.encoding}
            onChange={(encoding) => readAgain({ encoding })}
          />
        )}
      </div>
    </section>
  );
}

export function DrillPanel() {
  return (
    <>
      {problem.value && <Task />}
      <Card title={t("drill.problems")}>
        {file.value ? <Scores /> : <p class="quiet">{t("drill.about")}</p>}
        <label class="drop">
          <input
            type="file"
            class="for-readers"
            onChange={({ currentTarget }) => {
              const chosen = currentTarget.files?.[0];
              if (chosen) openProblems(chosen);
              currentTarget.value = "";
            }}
          />
          <FileUp aria-hidden />
          <b>{t("drill.open")}</b>
        </label>
      </Card>
    </>
  );
}

function Task() {
  const { toMove, ply } = onBoard.value.view;
  const { moves, tried, reply, isThorough, showsSolution } = attempt.progress.value;
  const { title, comment } = problem.value ?? {};
  const isOver = reply?.kind === "solved" || showsSolution === true;
  const next = nextWith(undefined) ?? nextWith("failed");
  return (
    <Card title={t("drill.problem")}>
      <h3>{t(`drill.task.${ply % 2 === 0 ? toMove : other(toMove)}`)}</h3>
      <p class="advice" role="status" aria-label={t("drill.problem")}>
        <Status />
      </p>
      <div class="row">
        {tried && <Button icon={Undo2} label={t("play.takeBack")} onClick={attempt.takeBack} />}
        {reply?.kind === "unproved" && !isThorough && (
          <Button icon={Hourglass} label={t("drill.checkLonger")} onClick={attempt.checkLonger} />
        )}
        {!isOver && (
          <Button icon={Lightbulb} label={t("solve.showSolution")} onClick={attempt.showSolution} />
        )}
        {next !== undefined && (
          <Button
            isPrimary={isOver}
            icon={ArrowRight}
            label={t("drill.next")}
            onClick={() => choose(next)}
          />
        )}
        {(isOver || moves.length > 0) && (
          <Button icon={RotateCcw} label={t("drill.again")} onClick={attempt.startAgain} />
        )}
        {isOver && (
          <Button
            icon={Search}
            label={t("drill.analyse")}
            onClick={() => attempt.analyse(title ?? place())}
          />
        )}
      </div>
      {[title, comment].map((text) => text && <p class="quiet small">{text}</p>)}
    </Card>
  );
}

function Status() {
  const { grid } = onBoard.value.view;
  const { tried, reply, mistakes, showsSolution } = attempt.progress.value;
  const [line, point] = [attempt.solution.value?.value, pointName(grid, reply?.answer)];
  if (line) return <>{line.length > 0 ? lineName(grid, line) : t("drill.noSolution")}</>;
  if (showsSolution ?? (tried && !reply)) {
    const hasFailed = attempt.solution.hasFailed.value || attempt.judgingHasFailed.value;
    return hasFailed ? null : (
      <>
        <Spinner /> {t("drill.thinking")}
      </>
    );
  }
  if (!reply) return <>{t("drill.yourMove")}</>;
  if (reply.kind === "solved" && mistakes > 0) return <>{t("drill.solvedLate")}</>;
  if (reply.kind === "fails" && !reply.answer) return <>{t("drill.ends")}</>;
  return <>{t(`drill.reply.${reply.kind}`, { point })}</>;
}

function Scores() {
  const problems = file.value?.problems ?? [];
  const count = (result?: string) => problems.filter((it) => resultOf(it) === result).length;
  const [solved, failed, left] = [count("solved"), count("failed"), count(undefined)];
  const nextFailed = nextWith("failed");
  return (
    <>
      <p role="status">{t("drill.scores", { solved, failed, left })}</p>
      <Select<number>
        label={t("drill.goTo")}
        value={index.value}
        options={problems.map((it, at) => [
          at,
          `${at + 1} · ${t(`drill.result.${resultOf(it) ?? "new"}`)}`,
        ])}
        onChange={choose}
      />
      {nextFailed !== undefined && (
        <div class="row">
          <Button
            icon={RotateCcw}
            label={t("drill.nextFailed")}
            onClick={() => choose(nextFailed)}
          />
        </div>
      )}
    </>
  );
}
