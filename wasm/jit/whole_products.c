/* whole_products.c: `(a * b + c) % m` in 64 bits, once its product has passed 2^53.
 *
 * That is how generators and hashes are written, and one instruction at a time it would box two
 * numbers. This code goes before that of the product, and jumps past the remainder. When any of its
 * guards fails, the instructions run as usual. */
#include "translation.h"

typedef struct Product {
    const Word *multiply, *add, *modulo; /* There may be no `add`. */
    const Word *addend, *modulus;        /* The GET_GLOBAL before each, or NULL. */
} Product;

/* Takes the instruction at `*next`, with any GET_GLOBAL for its right operand, if it has one of the
 * opcodes and is the only one to read the result of `last`. */
static const Word *take_use(const Translation *translation, const Word **next, const Word *last,
                            Opcode plain, Opcode with_constant, const Word **global) {
    const Prototype *prototype = translation->prototype;
    const Word *load = (*next)->plain == OP_GET_GLOBAL ? *next : NULL;
    const Word *pc = load ? load + opcode_length(load->plain) : *next;
    const uint32_t offset = (uint32_t)(pc - prototype->code);
    if (offset >= translation->end) return NULL;
    const uint32_t temporaries = prototype_location(prototype, offset)->temporaries;
    const bool fits = pc->plain == plain ? temporaries == LEFT_IS_TEMPORARY && pc->c != pc->b &&
                                               (!load || load->a == pc->c)
                                         : pc->plain == with_constant && temporaries && !load;
    if (!fits || pc->b != last->a) return NULL;
    *global = load;
    *next = pc + opcode_length(pc->plain);
    return pc;
}

/* Gives the instruction after the remainder, or NULL. */
static const Word *match(const Translation *translation, const Word *pc, Product *product) {
    const bool multiplies = pc->plain == OP_MULTIPLY || pc->plain == OP_MULTIPLY_K;
    if (!multiplies || !(pc->handler & WAS_SLOW) || translation->out.vm->exact_limit == INFINITY)
        return NULL;
    const Word *next = pc + opcode_length(pc->plain);
    *product = (Product){pc};
    product->add = take_use(translation, &next, pc, OP_ADD, OP_ADD_K, &product->addend);
    product->modulo = take_use(translation, &next, product->add ? product->add : pc, OP_MODULO,
                               OP_MODULO_K, &product->modulus);
    return product->modulo ? next : NULL;
}

const Word *whole_product_end(const Translation *translation, const Word *pc) {
    Product product;
    return match(translation, pc, &product);
}

static void push_right(Translation *translation, const Word *pc, const Word *global) {
    if (global) {
        load_fixed(translation, I32_LOAD, (const void *)&global[1].global->location);
        CODE(translation, I64_LOAD, 0, 0, F64_OF_BITS);
    } else if (opcode_length(pc->plain) > 1) {
        assemble_f64(&translation->out, pc[1].number);
    } else {
        read_number(translation, pc->c);
    }
}

/* Makes an integer of the double on the stack, which must be whole and from 0 up to 2^53. */
static void convert(Translation *translation) {
    CODE(translation, TEE(NUMBER), BITS_OF_F64);
    assemble_i64(&translation->out, number_value(0x1p53));
    CODE(translation, I64_GE_U, GET(NUMBER), F64_TRUNC, GET(NUMBER), F64_NE, I32_OR);
    fail_if(translation);
    CODE(translation, GET(NUMBER), I64_OF_F64);
}

void translate_whole_product(Translation *translation) {
    const double largest_product = 0x1.fp62; /* It leaves room for the sum. */
    Product product;
    if (!match(translation, translation->pc, &product)) return;
    read_number(translation, product.multiply->b);
    push_right(translation, product.multiply, NULL);
    CODE(translation, F64_MUL);
    assemble_f64(&translation->out, largest_product);
    CODE(translation, F64_GT);
    fail_if(translation);
    read_number(translation, product.multiply->b);
    convert(translation);
    push_right(translation, product.multiply, NULL);
    convert(translation);
    CODE(translation, I64_MUL);
    if (product.add) {
        push_right(translation, product.add, product.addend);
        convert(translation);
        CODE(translation, I64_ADD);
    }
    push_right(translation, product.modulo, product.modulus);
    convert(translation);
    CODE(translation, TEE(BITS), I64_EQZ);
    fail_if(translation);
    CODE(translation, GET(BITS), I64_REM_U, F64_OF_I64);
    write_number(translation, product.modulo->a);
}
