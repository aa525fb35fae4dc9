/* Q-learning as a plain C loop, for benchmarks/learning.py: the same rule, generator and tie-breaks
   as Honeygrid, for a world with one start, no dice and no cliffs. It keeps only the table. */
#include <stdint.h>

typedef struct {
    double reward;
    int32_t to;
    int16_t dice;
    int8_t effect, bumped;
} Move;

enum { ENDS = 1, ALL_ACTIONS = 15, SLOTS = 12 };

static uint64_t draw(uint64_t *random) {
    uint64_t bits = *random += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

static double fraction(uint64_t bits) { return (double)(int64_t)(bits >> 32) * 0x1p-32; }

static double larger(double a, double b) { return a > b ? a : b; }

static double best_value(const double *q) { return larger(larger(q[0], q[1]), larger(q[2], q[3])); }

void learn(double (*restrict q)[4], const Move (*moves)[4], const double *turns,
           const uint8_t (*member)[16], int64_t start, int64_t limit, int64_t steps,
           uint64_t random, double alpha, double epsilon, double gamma) {
    int64_t state = start, episode_steps = 0;
    draw(&random); /* Honeygrid draws each episode's start */
    while (steps--) {
        const double *here = q[state], best = best_value(here);
        uint64_t bits = draw(&random);
        int tied = (here[0] == best) | (here[1] == best) << 1 | (here[2] == best) << 2 |
                   (here[3] == best) << 3;
        int offered = tied | ALL_ACTIONS * (fraction(bits) < epsilon);
        int action = member[(bits & UINT32_MAX) * SLOTS >> 32][offered];

        double luck = fraction(draw(&random));
        int turn = (luck >= turns[0]) + (luck >= turns[0] + turns[1]) +
                   (luck >= turns[0] + turns[1] + turns[2]);
        const Move *move = &moves[state][(action + turn) & 3];

        double future = move->effect == ENDS ? 0 : best_value(q[move->to]);
        q[state][action] += alpha * (move->reward + gamma * future - q[state][action]);

        state = move->to;
        if (++episode_steps >= limit || move->effect == ENDS) {
            state = start, episode_steps = 0;
            draw(&random);
        }
    }
}
